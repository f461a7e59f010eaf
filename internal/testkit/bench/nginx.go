package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

const nginxConfig = `daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	server { listen %s; root pages; default_type text/html; gzip_static always; }
}`

// nginx serves, as static files, the very bytes that Redink sends.
type nginx struct {
	address string
	process *exec.Cmd
}

func (n *nginx) url(name string) string { return "http://" + n.address + "/" + name }

func (n *nginx) stop() error {
	return errors.Join(n.process.Process.Signal(syscall.SIGTERM), n.process.Wait())
}

func startNginx(ctx context.Context, dir string, pages map[string]string) (*nginx, error) {
	address, err := freeAddress()
	// Started by root, nginx reads files as nobody.
	err = errors.Join(err, os.Chmod(dir, 0o755), os.Mkdir(filepath.Join(dir, "pages"), 0o755),
		os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, nginxConfig, address), 0o644))
	for name, url := range pages {
		body, failure := fetch(ctx, url)
		err = errors.Join(err, failure, os.WriteFile(filepath.Join(dir, "pages", name+".gz"), body, 0o644))
	}
	if err != nil {
		return nil, err
	}
	n := &nginx{address: address, process: exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")}
	n.process.Stderr = os.Stderr
	if err := n.process.Start(); err != nil {
		return nil, err
	}
	return n, await(ctx, func() bool {
		_, err := fetch(ctx, n.url("home"))
		return err == nil
	})
}
