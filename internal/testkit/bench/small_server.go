package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	smallServerMB           = 512
	smallServerReaders      = 8
	photoWidth, photoHeight = 4032, 3024
)

var storedPhoto = regexp.MustCompile(`/media/[0-9a-f]{32}`)

// fitSmallServer converts phone photos, imports 1,000 posts and serves readers, all at once, and reports the memory
// of the server, its Redis and the import together. It fails if that passes 512 MB.
func fitSmallServer(ctx context.Context, dir string) (err error) {
	dir = filepath.Join(dir, "small")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	photos, err := makePhotos(ctx, dir)
	if err != nil {
		return err
	}
	export := filepath.Join(dir, "export.xml")
	if err := os.WriteFile(export, wordPressExport(makeCorpus(1000)), 0o600); err != nil {
		return err
	}
	b, err := newBlog(ctx, *binary, filepath.Join(dir, "blog"), makeCorpus(20))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stop()) }()
	limit := fmt.Sprint("--memory-mb=", smallServerMB)
	if _, err := b.restart(ctx, limit); err != nil {
		return err
	}

	importer := b.command(ctx, "import", export, limit)
	if err := importer.Start(); err != nil {
		return err
	}
	server := strconv.Itoa(b.server.Process.Pid)
	var isOver atomic.Bool
	var pages atomic.Int64
	var peakKiB, importKiB int
	var work, watch errgroup.Group
	watch.Go(func() error {
		for pid := strconv.Itoa(importer.Process.Pid); !isOver.Load(); time.Sleep(20 * time.Millisecond) {
			peakKiB = max(peakKiB, memoryOf(server).all+memoryOf(pid).all)
			importKiB = max(importKiB, highWaterKiB(pid))
		}
		return nil
	})
	for reader := range smallServerReaders {
		watch.Go(func() error {
			paths := append([]string{"/", "/archive", "/search?q=" + searchWord}, b.articlePaths...)
			for i := reader; !isOver.Load(); i++ {
				if _, err := fetch(ctx, b.url(paths[i%len(paths)])); err != nil {
					return err
				}
				pages.Add(1)
				time.Sleep(20 * time.Millisecond)
			}
			return nil
		})
	}
	work.Go(importer.Wait)
	for _, photo := range photos {
		work.Go(func() error { return b.convertPhoto(ctx, photo) })
	}
	err = work.Wait()
	isOver.Store(true)
	if err := errors.Join(err, watch.Wait()); err != nil {
		return err
	}

	fmt.Printf("With %s, converting %d photos of 12 megapixels, importing 1,000 posts and serving %d pages:\n",
		limit, len(photos), pages.Load())
	fmt.Printf("peak %d MiB PSS with Redis and the import, and %d afterwards. VmHWM: server %d MiB, import %d MiB\n\n",
		peakKiB>>10, memoryOf(server).all>>10, highWaterKiB(server)>>10, importKiB>>10)
	if max(peakKiB, highWaterKiB(server))>>10 > smallServerMB {
		return fmt.Errorf("the blog does not fit in %d MB", smallServerMB)
	}
	return nil
}

// highWaterKiB is the most that a process has ever held, which no gap between samples can hide.
func highWaterKiB(pid string) (kib int) {
	status, _ := os.ReadFile("/proc/" + pid + "/status") // one that has ended counts as nothing
	if _, rest, found := strings.Cut(string(status), "\nVmHWM:"); found {
		_, _ = fmt.Sscan(rest, &kib)
	}
	return kib
}

// makePhotos writes a JPEG as large and as grainy as a phone's, and the same as HEIC if ImageMagick can write that.
func makePhotos(ctx context.Context, dir string) ([]string, error) {
	random := rand.New(rand.NewPCG(1, 2))
	pixels := image.NewYCbCr(image.Rect(0, 0, photoWidth, photoHeight), image.YCbCrSubsampleRatio420)
	for i := range pixels.Y {
		x, y := i%photoWidth, i/photoWidth
		pixels.Y[i] = byte(40 + x/40 + (x/90+y/70)%3*30 + random.IntN(12))
		pixels.Cb[pixels.COffset(x, y)], pixels.Cr[pixels.COffset(x, y)] = byte(100+y/60), byte(100+x/80)
	}
	var encoded bytes.Buffer
	asJPEG, asHEIC := filepath.Join(dir, "photo.jpg"), filepath.Join(dir, "photo.heic")
	if err := jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: 92}); err != nil {
		return nil, err
	}
	if err := os.WriteFile(asJPEG, encoded.Bytes(), 0o600); err != nil {
		return nil, err
	}
	if err := exec.CommandContext(ctx, "convert", asJPEG, "-quality", "35", "heic:"+asHEIC).Run(); err != nil {
		fmt.Println("The HEIC photo is left out, because ImageMagick's convert did not write it:", err)
		return []string{asJPEG}, ctx.Err()
	}
	return []string{asJPEG, asHEIC}, nil
}

func wordPressExport(posts []post) []byte {
	var out bytes.Buffer
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?><rss version="2.0" ` +
		`xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/">` +
		`<channel><title>Old</title><link>https://old.example.test</link><wp:wxr_version>1.2</wp:wxr_version>`)
	for i, p := range posts {
		fmt.Fprintf(&out, `<item><title>%[1]s</title><link>https://old.example.test/old-%[2]s/</link>`+
			`<content:encoded><![CDATA[%[3]s]]></content:encoded><wp:post_id>%[4]d</wp:post_id>`+
			`<wp:post_date_gmt>%[5]s</wp:post_date_gmt><wp:post_name>old-%[2]s</wp:post_name>`+
			`<wp:status>publish</wp:status><wp:post_type>post</wp:post_type></item>`, p.Title, p.Slug, p.HTML, i+1, p.Date)
	}
	out.WriteString(`</channel></rss>`)
	return out.Bytes()
}

// convertPhoto uploads a photo, and returns once the job that makes its WebP copies is over too.
func (b *blog) convertPhoto(ctx context.Context, path string) error {
	photo, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", filepath.Base(path))
	if err != nil {
		return err
	}
	_, err = part.Write(photo)
	if err := errors.Join(err, form.Close()); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.url("/api/admin/media/add"), &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("Authorization", "Bearer "+b.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	name := storedPhoto.Find(reply)
	if err != nil || name == nil {
		return errors.Join(fmt.Errorf("%s: %s %s", path, response.Status, reply), err)
	}
	return await(ctx, func() bool {
		time.Sleep(100 * time.Millisecond)
		_, err := fetch(ctx, b.url(string(name)+"-360w.jpg.webp"))
		return err == nil
	})
}
