package admin

import (
	"context"
	"strings"

	"example.com/redink/internal/platform/i18n"
)

// tool is one of the editor's commands. The script knows what each does, by its name.
type tool struct {
	label    string
	icon     string // its strokes on a grid of 24
	keys     string // as ProseMirror spells them, with Mod for Ctrl or Command
	synonyms string // in every language, since an author may write in another than the blog's
}

var tools = map[string]tool{
	"bold":   {label: "editor.tool.bold", keys: "Mod-b", icon: "M7 5h6a3.5 3.5 0 010 7H7zM7 12h7a3.5 3.5 0 010 7H7z"},
	"italic": {label: "editor.tool.italic", keys: "Mod-i", icon: "M10 5h8M6 19h8M14 5l-4 14"},
	"strike": {
		label: "editor.tool.strike", keys: "Mod-Shift-x", icon: "M4 12h16M16.5 7C15 4 8 4.5 8 8M7.5 17c1.5 3 8.5 2.5 8.5-1",
	},
	"code": {label: "editor.tool.code", keys: "Mod-e", icon: "M9 7l-5 5 5 5M15 7l5 5-5 5"},
	"link": {
		label: "editor.tool.link", keys: "Mod-k", synonyms: "url,りんく,lianjie",
		icon: "M10 14l4-4M8 11l-2 2a3.5 3.5 0 005 5l2-2m3-3l2-2a3.5 3.5 0 00-5-5l-2 2",
	},
	"ruby": {label: "editor.tool.ruby", icon: "M7 20l5-11 5 11M9 16h6M7 4h4M13 4h4"},
	"inlineFormula": {
		label: "editor.tool.inlineFormula", icon: "M3 13h3l3 6 4-14h8M15 11l5 6M20 11l-5 6",
		synonyms: "inline math,math,tex,latex,数式,すうしき,公式",
	},
	"footnote": {
		label: "editor.tool.footnote", keys: "Mod-Alt-f", icon: "M4 9h9M4 14h16M4 19h12M17 5l2-1v6",
		synonyms: "fn,reference,citation,きゃくちゅう,注釈,注释,jiaozhu",
	},

	"paragraph": {label: "editor.tool.paragraph", keys: "Mod-Alt-0", icon: "M5 7V5h14v2M12 5v14M9 19h6"},
	"h2": {
		label: "editor.tool.h2", keys: "Mod-Alt-2", synonyms: "h1,h2,title,みだし,biaoti",
		icon: "M3 6v12M11 6v12M3 12h8M16 12c0-3 5-3 5 0 0 2-5 4-5 6h5",
	},
	"h3": {
		label: "editor.tool.h3", keys: "Mod-Alt-3", synonyms: "h3,heading 3,subtitle,こみだし,見出し3,标题3",
		icon: "M3 6v12M11 6v12M3 12h8M16 10h5l-3 3c4 0 4 6-2 4.5",
	},
	"h4": {
		label: "editor.tool.h4", keys: "Mod-Alt-4", synonyms: "h4,heading 4,見出し4,标题4",
		icon: "M3 6v12M11 6v12M3 12h8M20 18v-8l-4 6h6",
	},
	"bullets": {
		label: "editor.tool.bullets", keys: "Mod-Shift-8", synonyms: "ul,list,unordered,リスト,かじょうがき,列表,liebiao",
		icon: "M9 6h11M9 12h11M9 18h11M4 6h.500M4 12h.500M4 18h.500",
	},
	"numbers": {
		label: "editor.tool.numbers", keys: "Mod-Shift-7", synonyms: "ol,list,ordered,リスト,ばんごう,列表,编号",
		icon: "M11 6h9M11 12h9M11 18h9M4 5l2-1v6M4 15c0-2 3-2 3 0l-3 4h3",
	},
	"tasks": {
		label: "editor.tool.tasks", icon: "M12 7h8M12 17h8M3 7l2 2 3-4M3 15h4v4H3z",
		synonyms: "todo,checklist,checkbox,タスク,チェック,待办",
	},
	"quote": {
		label: "editor.tool.quote", keys: "Mod-Shift-9", synonyms: "quote,blockquote,いんよう,yinyong",
		icon: "M10 12H5V7h5v6c0 2-1 4-4 5M19 12h-5V7h5v6c0 2-1 4-4 5",
	},
	"pullQuote": {label: "editor.tool.pullQuote", icon: "M9 5h6M4 11h16M6 15h12M9 19h6", synonyms: "quote,引用,いんよう"},
	"callout": {
		label: "editor.tool.callout", icon: "M3 5h18v14H3zM12 9v.01M12 12v3",
		synonyms: "note,tip,warning,caution,important,alert,info,aside,メモ,注意,ちゅうい,补充,警告,tishi",
	},
	"toggle": {
		label: "editor.tool.toggle", icon: "M4 6l5 3-5 3zM13 9h7M8 17h12",
		synonyms: "details,spoiler,collapse,accordion,トグル,おりたたみ,zhedie",
	},

	"image": {
		label: "editor.tool.image", icon: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15 9h.01",
		synonyms: "img,photo,picture,figure,がぞう,写真,しゃしん,イメージ,照片,图像,tupian",
	},
	"gallery": {
		label: "editor.tool.gallery", icon: "M3 5h8v14H3zM14 5h7v6h-7zM14 14h7v5h-7z",
		synonyms: "photos,album,アルバム,相册",
	},
	"embed": {
		label: "editor.tool.embed", icon: "M3 5h18v14H3zM10 9l5 3-5 3z",
		synonyms: "video,youtube,vimeo,bilibili,niconico,spotify,soundcloud,codepen,map,動画,どうが,うめこみ,地図,视频,地图,shipin",
	},
	"file": {
		label: "editor.tool.file", icon: "M6 3h8l4 4v14H6zM14 3v4h4",
		synonyms: "pdf,download,attachment,audio,video,upload,library,添付,てんぷ,音声,動画,附件,音频,视频,wenjian",
	},
	"card": {
		label: "editor.tool.card", icon: "M3 6h18v12H3zM15 6v12M6 10h6M6 14h4",
		synonyms: "bookmark,card,tweet,mastodon,bluesky,カード,ブックマーク,卡片,书签",
	},
	"button": {label: "editor.tool.button", icon: "M6 8h12a4 4 0 010 8H6a4 4 0 010-8zM9 12h6", synonyms: "cta,anniu"},
	"codeBlock": {
		label: "editor.tool.codeBlock", keys: "Mod-Alt-c", icon: "M3 5h18v14H3zM7 10l3 2-3 2M13 15h4",
		synonyms: "code,pre,snippet,コード,代码,daima",
	},
	"formula": {
		label: "editor.tool.formula", icon: "M18 7V5H6l7 7-7 7h12v-2",
		synonyms: "math,maths,equation,tex,latex,katex,すうしき,数学,gongshi",
	},
	"diagram": {
		label: "editor.tool.diagram", icon: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
		synonyms: "mermaid,chart,flowchart,graph,ず,フローチャート,流程图",
	},
	"table": {
		label: "editor.tool.table", icon: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
		synonyms: "grid,ひょう,テーブル,biaoge",
	},
	"contents": {
		label: "editor.tool.contents", icon: "M4 6h12M8 12h8M8 18h8M20 6h.01M20 12h.01M20 18h.01",
		synonyms: "toc,contents,もくじ,mulu",
	},
	"preview": {
		label: "editor.tool.preview", icon: "M4 5h16M4 9h10M3 14h2m3 0h2m4 0h2m3 0h2M9 19h6",
		synonyms: "paywall,members,divider,teaser,げんてい,会員,huiyuan",
	},
	"subscribe": {
		label: "editor.tool.subscribe", icon: "M3 6h18v12H3zm0 1 9 6 9-6", synonyms: "signup,newsletter,form,こうどく,dingyue",
	},
	"rule": {label: "editor.tool.rule", icon: "M4 12h16", synonyms: "hr,rule,line,separator,くぎり,水平線,fengexian"},
	"html": {label: "editor.tool.html", icon: "M8 8l-4 4 4 4M16 8l4 4-4 4M13.5 6l-3 12", synonyms: "raw,iframe"},

	"insert": {label: "editor.tool.insert", icon: "M12 5v14M5 12h14"},
	"block": {
		label: "editor.tool.block", keys: "Mod-.",
		icon: "M9 6h.5M9 12h.5M9 18h.5M14.5 6h.5M14.5 12h.5M14.5 18h.5",
	},
	"moveUp":    {label: "editor.tool.moveUp", keys: "Alt-ArrowUp", icon: "M12 19V5M6 11l6-6 6 6"},
	"moveDown":  {label: "editor.tool.moveDown", keys: "Alt-ArrowDown", icon: "M12 5v14M6 13l6 6 6-6"},
	"duplicate": {label: "editor.tool.duplicate", keys: "Mod-d", icon: "M9 9h11v11H9zM5 15H4V4h11v1"},
	"remove":    {label: "editor.tool.remove", icon: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13"},
	"tick":      {label: "editor.tool.tick", keys: "Alt-Enter"},
	"undo":      {label: "editor.tool.undo", keys: "Mod-z", icon: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-3"},
	"redo":      {label: "editor.tool.redo", keys: "Mod-Shift-z", icon: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 000 9h3"},
	"tools":     {label: "editor.tool.tools", keys: "Alt-F10"},

	"find": {
		label: "editor.tool.find", keys: "Mod-f",
		icon: "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 00-13 0M15.5 15.5L20 20",
	},
	"outline": {label: "editor.tool.outline", keys: "Mod-Alt-o", icon: "M4 6h16M9 12h11M9 18h11"},
	"focus":   {label: "editor.tool.focus", keys: "Mod-Shift-f", icon: "M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4M9 12h6"},
	"shortcuts": {
		label: "editor.tool.shortcuts", keys: "Mod-/",
		icon: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
	},
	"history": {label: "editor.revisions", icon: "M4 12a8 8 0 1016 0 8 8 0 00-16 0M12 8v4l3 2"},
}

type toolGroup struct{ label, names string }

var (
	insertGroups = []toolGroup{
		{"editor.group.media", "image gallery embed file card button"},
		{"editor.group.text", "h2 h3 h4 bullets numbers tasks quote pullQuote callout toggle rule"},
		{"editor.group.more", "codeBlock table formula diagram contents preview subscribe html"},
		{"editor.group.inline", inlineTools},
	}
	shortcutGroups = []toolGroup{
		{"editor.group.inline", "bold italic strike code link footnote"},
		{"editor.group.text", "paragraph h2 h3 h4 bullets numbers quote codeBlock"},
		{"editor.group.blocks", "block moveUp moveDown duplicate tick tools"},
		{"editor.group.page", "undo redo find outline focus shortcuts"},
	}
)

const (
	inlineTools = "link footnote inlineFormula"
	blockKinds  = "paragraph h2 h3 bullets numbers tasks quote pullQuote callout toggle codeBlock"
)

// shortcuts gives the command of each combination of keys.
func shortcuts() map[string]string {
	commands := map[string]string{"Mod-y": "redo"}
	for name, tool := range tools {
		if tool.keys != "" {
			commands[tool.keys] = name
		}
	}
	return commands
}

var keyNames = strings.NewReplacer("-", "+", "Arrow", "", "Up", "↑", "Down", "↓")

// shownKeys still says Mod, which the script replaces with the name that the keyboard has.
func (t tool) shownKeys() string {
	last := strings.LastIndex(t.keys, "-") + 1
	if len(t.keys[last:]) == 1 {
		return keyNames.Replace(t.keys[:last]) + strings.ToUpper(t.keys[last:])
	}
	return keyNames.Replace(t.keys)
}

func (t tool) hint(ctx context.Context) string {
	if t.keys == "" {
		return i18n.T(ctx, t.label)
	}
	return i18n.T(ctx, t.label) + " (" + t.shownKeys() + ")"
}

// names are what finds the tool in the insert menu, with its label first.
func (t tool) names(ctx context.Context) string {
	names := []string{i18n.T(ctx, t.label), t.synonyms}
	for _, language := range []string{"en", "ja", "zh-Hans"} {
		names = append(names, i18n.For(language).T(t.label))
	}
	return strings.Join(names, ",")
}
