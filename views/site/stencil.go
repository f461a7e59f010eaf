package site

import (
	"bytes"
	"context"
	"strconv"

	"github.com/a-h/templ"

	"example.com/redink/views/ui"
)

// The slots of an article's page are the parts that can differ between readers. Comments count from firstCommentSlot.
const (
	likeSlot = iota
	formSlot
	firstCommentSlot
)

// slotMark stands around a slot while a stencil is cut. No stored text holds a control character.
const slotMark = "\x00"

// slot is what this viewer sees in one.
func (r Reading) slot(number int) templ.Component {
	var content templ.Component
	switch number {
	case likeSlot:
		content = ArticleLike(r.Article, r.Liked)
	case formSlot:
		content = CommentBox(r.Form)
	default:
		content = r.comment(r.Comments.Items[number-firstCommentSlot])
	}
	if r.marksSlots {
		return templ.Join(templ.Raw(slotMark+strconv.Itoa(number)+slotMark), content, templ.Raw(slotMark))
	}
	return content
}

// Stencil is an article's page as a stranger sees it, with the places of its slots.
type Stencil struct {
	HTML  []byte
	slots []span
}

type span struct{ number, start, end int }

// Patch is what replaces the bytes of a stencil from Start to End.
type Patch struct {
	Start, End int
	Content    templ.Component
}

// CutStencil renders the page. The context's viewer must be nobody.
func CutStencil(ctx context.Context, r Reading) (Stencil, error) {
	var marked bytes.Buffer
	r.marksSlots = true
	if err := ArticlePage(r).Render(ctx, &marked); err != nil {
		return Stencil{}, err
	}
	parts := bytes.Split(marked.Bytes(), []byte(slotMark))
	stencil := Stencil{HTML: append(make([]byte, 0, marked.Len()), parts[0]...)}
	for i := 1; i+2 < len(parts); i += 3 {
		number, err := strconv.Atoi(string(parts[i]))
		if err != nil {
			return Stencil{}, err
		}
		start := len(stencil.HTML)
		stencil.slots = append(stencil.slots, span{number, start, start + len(parts[i+1])})
		stencil.HTML = append(append(stencil.HTML, parts[i+1]...), parts[i+2]...)
	}
	return stencil, nil
}

// Patches turn the stencil into the page of a reader who has a session and no held comments.
func (s Stencil) Patches(ctx context.Context, r Reading) []Patch {
	var patches []Patch
	for _, slot := range s.slots {
		differs := slot.number == formSlot || slot.number == likeSlot && r.Liked
		if slot.number >= firstCommentSlot {
			c := r.Comments.Items[slot.number-firstCommentSlot]
			differs = c.Liked || ui.EnvOf(ctx).Viewer.Owns(c)
		}
		if differs {
			patches = append(patches, Patch{Start: slot.start, End: slot.end, Content: r.slot(slot.number)})
		}
	}
	return patches
}
