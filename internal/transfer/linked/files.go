package linked

import (
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	uploadExtensions = foreign.Set(`.jpg .jpeg .png .gif .webp .svg .avif .heic .heif .mp3 .m4a .aac .ogg .oga .opus .wav
		.flac .mp4 .m4v .mov .webm .ogv .pdf .zip .epub .gz .tgz .7z .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp`)
	pageExtensions = foreign.Set(".md .markdown .mdown .mkd .html .htm")
	// oldUploadFolder matches those of WordPress, Ghost and our own export.
	oldUploadFolder  = regexp.MustCompile(`/wp-content/uploads/|/content/(?:images|files|media)/|/media/[0-9a-f]{32}\.`)
	uploadFolderName = regexp.MustCompile(`/(?:uploads|images|files|media)/`)
	// resizedCopy matches what WordPress and Ghost add to the address of a smaller copy.
	resizedCopy = regexp.MustCompile(`-\d+x\d+(\.\w+)$|/size/w\d+(?:h\d+)?(?:/format/\w+)?`)
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// IsUpload reports whether a name can only be that of a file. Any other may be a page's.
func IsUpload(name string) bool {
	return uploadExtensions[extension(name)] || IsInUploadFolder(name) && extension(name) != ""
}

// IsPage reports whether a name is that of a post's source, or of a page.
func IsPage(name string) bool { return pageExtensions[extension(name)] }

// IsInUploadFolder reports whether a path lies where a blog engine keeps its uploads.
func IsInUploadFolder(name string) bool { return oldUploadFolder.MatchString(path.Clean(name)) }

// Original is the path of a picture, given that of any smaller copy.
func Original(name string) string { return resizedCopy.ReplaceAllString(name, "$1") }

// Path is that of an address, with the separators of Windows mended.
func Path(address *url.URL) string { return strings.ReplaceAll(address.Path, `\`, "/") }

// Finder looks for the files that posts name.
type Finder struct {
	Files   fs.FS
	Sites   []source.Site
	Exports []string // among Files, beside which the old blog's folder of uploads may lie
	Media   fs.FS    // a copy of the old blog's uploads, or nil
}

// File is one that was found.
type File struct {
	FS   fs.FS
	Name string
}

// Find looks for the original before any smaller copy. A file of an unusual kind counts only if the site served it.
func (f Finder) Find(name string, post source.Post) (File, bool) {
	if IsPage(name) && !IsInUploadFolder(name) {
		return File{}, false
	}
	for _, name := range slices.Compact([]string{Original(name), name}) {
		places := placesInSite(name, post.File)
		if address := f.WithinSite(Resolve(name, post)); address != name && address != "" {
			places = append(places, placesInSite(address, post.File)...)
		}
		if !IsUpload(name) {
			places = slices.DeleteFunc(places, func(place string) bool { return !f.isServed(place) })
		}
		if file, isFound := first(f.Files, append(places, f.placesBesideExports(name)...)); isFound {
			return file, true
		}
		if file, isFound := first(f.Media, tails(name)); isFound && IsUpload(name) {
			return file, true
		}
	}
	return File{}, false
}

func (f Finder) isServed(file string) bool {
	return slices.ContainsFunc(f.Sites, func(site source.Site) bool { return site.Serves != nil && site.Serves(file) })
}

// Prefix is the path that the old blog lived under, if any.
func (f Finder) Prefix() string {
	for _, site := range f.Sites {
		if home, err := url.Parse(site.URL); err == nil && home.Host != "" {
			return strings.TrimSuffix(home.Path, "/")
		}
	}
	return ""
}

// WithinSite takes the Prefix off a path.
func (f Finder) WithinSite(name string) string {
	if rest, isUnder := strings.CutPrefix(name, f.Prefix()+"/"); isUnder {
		return "/" + rest
	}
	return name
}

// Resolve is the path that a browser asked the old site for. It is empty if the post's own address is not known.
func Resolve(name string, post source.Post) string {
	if path.IsAbs(name) {
		return name
	} else if len(post.OldURLs) == 0 {
		return ""
	}
	page, err := url.Parse(post.OldURLs[0])
	if err != nil {
		return ""
	}
	return page.ResolveReference(&url.URL{Path: name}).Path
}

// placesInSite are where a static site's generator would find a file that a post names.
func placesInSite(name, postFile string) (places []string) {
	dir := path.Dir(postFile)
	if !path.IsAbs(name) {
		places = []string{path.Join(dir, name), path.Join(strings.TrimSuffix(postFile, path.Ext(postFile)), name)}
	}
	for ; ; dir = path.Dir(dir) {
		for _, root := range []string{".", "static", "source", "assets"} {
			places = append(places, path.Join(dir, root, name))
		}
		if dir == "." || dir == "/" {
			return places
		}
	}
}

// placesBesideExports are where a file is if the folder of uploads lies next to the export, or to a folder above it.
func (f Finder) placesBesideExports(name string) (places []string) {
	for _, export := range f.Exports {
		for _, tail := range tails(name) {
			for dir := export; dir != "." && uploadFolderName.MatchString("/"+tail); {
				dir = path.Dir(dir)
				places = append(places, path.Join(dir, tail))
			}
		}
	}
	return places
}

// tails are the ends of a path, longest first, since the media folder may be a copy of any folder along it.
func tails(name string) (names []string) {
	for found := true; found; _, name, found = strings.Cut(name, "/") {
		names = append(names, name)
	}
	return names
}

// first also tries each name as macOS saves it, with its accents and voicing marks apart.
func first(files fs.FS, names []string) (File, bool) {
	for _, name := range names {
		for _, name := range slices.Compact([]string{name, norm.NFD.String(name), norm.NFC.String(name)}) {
			if files == nil || !fs.ValidPath(name) {
				continue
			}
			if info, err := fs.Stat(files, name); err == nil && info.Mode().IsRegular() {
				return File{files, name}, true
			}
		}
	}
	return File{}, false
}
