package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	maxRequest = 32 << 20 // bytes: an editor's project that is dropped on the playground comes whole

	// pagePolicy lets the page use its own files and nothing else. Data URLs are for the bitmap of a large map.
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'"
	// contentPolicy adds what only a header can say.
	contentPolicy = pagePolicy + "; frame-ancestors 'none'"
)

// guard keeps other web sites from using the server through the browser, and bounds each request.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy":      contentPolicy,
			"X-Content-Type-Options":       "nosniff",
			"Cross-Origin-Resource-Policy": "same-origin",
			"Cache-Control":                "no-store",
		} {
			w.Header().Set(name, value)
		}
		if why := foreign(r); why != "" {
			http.Error(w, why, http.StatusForbidden)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
		next.ServeHTTP(w, r)
	})
}

// foreign says why a request cannot be from the page, or returns "".
func foreign(r *http.Request) string {
	// A site can point its own name at the loopback address, but cannot change the name in Host.
	// Any port will do, so that the page works through a forwarded one.
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host) {
		return "the Host header must be localhost or the loopback address"
	}
	if origins := r.Header.Values("Origin"); len(origins) > 0 && !slices.Equal(origins, []string{"http://" + r.Host}) {
		return "requests from other origins are refused"
	}
	// A browser sends no Origin for a link or an image. Another site may link to the page, and no more.
	if site := r.Header.Get("Sec-Fetch-Site"); r.URL.Path != "/" && (site == "cross-site" || site == "same-site") {
		return "requests from other sites are refused"
	}
	return ""
}
