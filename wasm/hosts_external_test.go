//go:build external && unix

package wasm

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func TestExternalPythonHost(t *testing.T) { testHost(t, "python3", "-B", "testdata/hosts/calls.py") }

func TestExternalJavaScriptHostInChromium(t *testing.T) {
	job, replies := newHostJob(t), make(chan []byte, 1)
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("..")))
	mux.HandleFunc("/job", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(job) })
	mux.HandleFunc("/replies", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		replies <- body
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	browser := exec.CommandContext(ctx, "chromium", append(args, server.URL+"/wasm/testdata/hosts/page.html")...)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	browser.Cancel = func() error { return syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) }
	must(t, browser.Start())
	defer func() { _ = browser.Wait() }()
	defer cancel()
	select {
	case list := <-replies:
		job.compare(t, list)
	case <-ctx.Done():
		t.Fatal("the page sent no replies")
	}
}
