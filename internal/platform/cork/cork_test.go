package cork

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRepliesOfEverySizeArriveWholeOnOneConnection(t *testing.T) {
	peers := make(chan string, 20)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.IsType(t, &conn{}, r.Context().Value(connKey{}))
		size, _ := strconv.Atoi(r.URL.RawQuery)
		w.Header().Set("Content-Length", r.URL.RawQuery)
		peers <- r.RemoteAddr
		assert.NoError(t, Write(w, r, []byte(strings.Repeat("x", size))))
	}))
	server.Listener, server.Config.ConnContext = Listener{server.Listener}, ConnContext
	server.Start()
	defer server.Close()

	seen := map[string]bool{}
	for _, size := range []int{0, 10, 9000, largest, largest + 1} {
		for method, want := range map[string]int{http.MethodGet: size, http.MethodHead: 0} {
			request, err := http.NewRequestWithContext(t.Context(), method, server.URL+"?"+strconv.Itoa(size), nil)
			require.NoError(t, err)
			response, err := server.Client().Do(request)
			require.NoError(t, err)
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			assert.Len(t, body, want)
			seen[<-peers] = true
		}
	}
	assert.Len(t, seen, 1)
}
