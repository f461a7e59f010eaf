package importer

import (
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
)

var uploadExtensions = strings.Fields(
	".jpg .jpeg .png .gif .webp .svg .avif .heic .heif .mp3 .m4a .aac .ogg .oga .opus .wav .flac .mp4 .m4v .mov " +
		".webm .ogv .pdf .zip .epub .gz .tgz .7z .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp")

// isUpload takes any file in a folder of uploads. Elsewhere a name may be a page's, or a file that was never served.
func isUpload(name string) bool {
	return slices.Contains(uploadExtensions, extension(name)) || isInUploadFolder(name) && extension(name) != ""
}

func isInUploadFolder(name string) bool {
	return oldUploadFolder.MatchString(path.Clean(name))
}

// oldUploadFolder matches those of WordPress, Ghost and our own export.
var oldUploadFolder = regexp.MustCompile(`/wp-content/uploads/|/content/(?:images|files|media)/|/media/[0-9a-f]{32}\.`)

// upload is where a file of the old blog is now, or why it is not.
type upload struct {
	path    string
	isNew   bool
	missing source.Note
}

// File imports an upload that the source lists.
func (r *run) File(rawURL string) error {
	defer r.advance(1)
	parsed, err := url.Parse(rawURL)
	found := upload{missing: source.Say("import.noFile", "Address", rawURL)}
	if err == nil {
		if found, err = r.upload(parsed, ".", true); err != nil {
			return err
		}
	}
	item := Item{Kind: FileItem, Name: path.Base(rawURL), Outcome: AlreadyThere}
	if found.path == "" {
		item.Outcome, item.Notes = Skipped, []source.Note{found.missing}
	} else if found.isNew {
		item.Outcome = Imported
	}
	r.report.add(item)
	return nil
}

// upload brings a file in once, however many posts use it, and keeps its old address working.
func (r *run) upload(parsedURL *url.URL, postFile string, mayFetch bool) (upload, error) {
	key := parsedURL.Path
	if !path.IsAbs(key) {
		key = postFile + "\x00" + key
	}
	if known, ok := r.uploads[key]; ok {
		return known, nil
	}
	if moved, err := r.Store.Redirect(r.ctx, key); err == nil && strings.HasPrefix(moved, "/media/") {
		return upload{path: moved}, nil
	}
	found, err := r.bringIn(parsedURL, postFile, mayFetch)
	if err == nil && found.path != "" && path.IsAbs(key) {
		err = r.addRedirects(map[string]string{parsedURL.EscapedPath(): found.path})
	}
	r.uploads[key] = found
	return found, err
}

func (r *run) bringIn(parsedURL *url.URL, postFile string, mayFetch bool) (upload, error) {
	content := r.openLocal(parsedURL, postFile)
	if content == nil && (r.Fetch == nil || !mayFetch) {
		return upload{missing: source.Say("import.noFile", "Address", parsedURL.String())}, nil
	}
	if r.DryRun {
		if content != nil {
			_ = content.Close() // it was only opened
		}
		return upload{path: "/media/" + path.Base(parsedURL.Path), isNew: true}, nil
	}
	var err error
	if content == nil {
		content, err = r.download(parsedURL)
	}
	var file blog.Media
	if err == nil {
		defer content.Close()
		file, err = r.Library.Add(r.ctx, path.Base(parsedURL.Path), content)
	}
	failed, isDownload := errors.AsType[*downloadError](err)
	switch {
	case r.ctx.Err() != nil:
		return upload{}, r.ctx.Err()
	case isDownload:
		return upload{missing: source.Say("import.notFetched", "Address", parsedURL.String(), "Cause", failed.cause.Error())},
			nil
	case isAboutTheItem(err):
		return upload{missing: source.Say("import.refusedFile", "Address", parsedURL.String(), "Cause", noteOf(err))}, nil
	}
	return upload{path: file.Path(), isNew: true}, err
}

// resizedCopy matches what WordPress and Ghost add to the address of a smaller copy.
var resizedCopy = regexp.MustCompile(`-\d+x\d+(\.\w+)$|/size/w\d+(?:h\d+)?(?:/format/\w+)?`)

// openLocal looks in the source and in the media folder, for the original before any smaller copy.
func (r *run) openLocal(parsedURL *url.URL, postFile string) io.ReadCloser {
	for _, name := range []string{resizedCopy.ReplaceAllString(parsedURL.Path, "$1"), parsedURL.Path} {
		if file := openFirst(r.files, append(placesInSite(name, postFile), r.placesBesideExports(name)...)); file != nil {
			return file
		}
		if file := openFirst(r.Media, tails(name)); file != nil {
			return file
		}
	}
	return nil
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

var uploadFolderName = regexp.MustCompile(`/(?:uploads|images|files|media)/`)

// placesBesideExports are where a file is if the old blog's folder of uploads was put next to its export.
func (r *run) placesBesideExports(name string) (places []string) {
	for _, export := range r.exports {
		for _, tail := range tails(name) {
			if uploadFolderName.MatchString("/" + tail) {
				places = append(places, path.Join(path.Dir(export), tail))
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

func openFirst(files fs.FS, names []string) fs.File {
	for _, name := range names {
		if files == nil || !fs.ValidPath(name) {
			continue
		}
		if info, err := fs.Stat(files, name); err == nil && info.Mode().IsRegular() {
			if file, err := files.Open(name); err == nil {
				return file
			}
		}
	}
	return nil
}
