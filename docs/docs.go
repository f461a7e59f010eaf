// Package docs embeds the manual, which the admin shows as its Help.
package docs

import "embed"

// Files holds every page with its pictures, so that any link between them works without a network.
//
//go:embed *.md guide operations reference
var Files embed.FS

// OpenAPI is the name of the file that describes the API.
const OpenAPI = "reference/openapi.json"
