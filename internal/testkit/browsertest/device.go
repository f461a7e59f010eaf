package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// DisableJavaScript stops the scripts of pages opened from now on. The tab's methods still work.
func (tab *Tab) DisableJavaScript() {
	tab.t.Helper()
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// SetViewport resizes the page, in CSS pixels.
func (tab *Tab) SetViewport(width, height int) {
	tab.t.Helper()
	run(tab, "resize", chromedp.EmulateViewport(int64(width), int64(height)))
}

// SetDark chooses the system's colour scheme.
func (tab *Tab) SetDark(dark bool) {
	tab.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
}

// SetOffline fails the tab's requests, and tells the page through navigator.onLine and its events.
func (tab *Tab) SetOffline(offline bool) {
	tab.t.Helper()
	const unlimited = -1
	call(tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{
			{Offline: offline, DownloadThroughput: unlimited, UploadThroughput: unlimited},
		},
	})
	call(tab, network.OverrideNetworkState, network.OverrideNetworkStateParams{
		Offline: offline, DownloadThroughput: unlimited, UploadThroughput: unlimited,
	})
}

// Screenshot saves the viewport, or the whole page, as a PNG file.
func (tab *Tab) Screenshot(path string, fullPage bool) {
	tab.t.Helper()
	capture := chromedp.CaptureScreenshot()
	if fullPage {
		const lossless = 100
		capture = chromedp.FullScreenshot(lossless)
	}
	image := run(tab, "take a screenshot", capture)
	tab.check("save a screenshot", os.MkdirAll(filepath.Dir(path), 0o755))
	tab.check("save a screenshot", os.WriteFile(path, image, 0o644))
}

// ClearCookies makes the whole browser a new visitor.
func (tab *Tab) ClearCookies() {
	tab.t.Helper()
	call(tab, network.ClearBrowserCookies, cdp.Empty{})
}
