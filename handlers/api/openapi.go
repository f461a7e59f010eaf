package api

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/docs"
	"example.com/redink/handlers/web"
)

// OpenAPIPath is where the API describes itself.
const OpenAPIPath = "/api/openapi.json"

// exampleServer is the file's one entry of servers. Replacing it as text keeps the file's order and layout.
const exampleServer = `"http://127.0.0.1:8080"`

func describe(c echo.Context) error {
	file, err := docs.Files.ReadFile(docs.OpenAPI)
	if err != nil {
		return err
	}
	server, _ := json.Marshal(web.Env(c).Base.Absolute("")) // a string always can be
	return web.Send(c, http.StatusOK, echo.MIMEApplicationJSON, bytes.Replace(file, []byte(exampleServer), server, 1))
}
