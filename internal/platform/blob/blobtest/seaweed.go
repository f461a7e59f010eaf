package blobtest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const (
	bucketName = "redink"
	region     = "us-east-1"
	accessKey  = "test-access-key"
	secretKey  = "test-secret-key"
	identities = `{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
		"credentials": [{"accessKey": "` + accessKey + `", "secretKey": "` + secretKey + `"}]}]}`

	// keeper runs a command in a folder until its own input ends, which it does however the tests' process ends.
	keeper = `trap '' INT HUP; "$@" >log 2>&1 & read -r _; kill -9 $!; wait; rm -rf "$PWD"
		for flag; do case $flag in *.port.grpc=*) rm -f /tmp/seaweedfs-*-grpc-"${flag#*=}".sock ;; esac; done`
)

// running keeps the keeper's input from the garbage collector, which would close it.
var running *exec.Cmd

// seaweed starts the server on its first call, and returns the address of its S3 port.
var seaweed = sync.OnceValues(func() (string, error) {
	program, err := findProgram()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "weed")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "s3.json"), []byte(identities), 0o600); err != nil {
		return "", err
	}
	ports, address, err := portFlags()
	if err != nil {
		return "", err
	}
	running = exec.Command("sh", append([]string{
		"-c", keeper, "sh", program, "-logtostderr", "server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
		"-master.telemetry=false", "-master.peers=none", "-master.electionTimeout=200ms",
		"-master.volumeSizeLimitMB=1024", "-volume.max=16",
		"-volume.minFreeSpace=0", "-filer.localSocket=" + dir + "/filer.sock", "-s3", "-s3.ip.bind=127.0.0.1",
		"-s3.config=s3.json", "-s3.iam=false", "-s3.port.iceberg=0", "-s3.localSocket=" + dir + "/s3.sock",
	}, ports...)...)
	running.Dir, running.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir}
	if _, err := running.StdinPipe(); err != nil {
		return "", err
	}
	if err := running.Start(); err != nil {
		return "", err
	}
	if err := awaitBucket(address); err != nil {
		log, _ := os.ReadFile(filepath.Join(dir, "log"))
		return "", fmt.Errorf("SeaweedFS did not start: %w\n%s", err, log[max(0, len(log)-2000):])
	}
	return address, exportKeys()
})

// findProgram also looks where scripts/test installs it, so that a plain `go test` works afterwards.
func findProgram() (string, error) {
	if program, err := exec.LookPath("weed"); err == nil {
		return program, nil
	}
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if found, _ := filepath.Glob(filepath.Join(dir, ".tools", "seaweedfs-*", "bin", "weed")); len(found) > 0 {
			return found[len(found)-1], nil
		}
	}
	return "", errors.New("this test needs SeaweedFS: put weed on the PATH, or run scripts/test, which installs it")
}

// portFlags gives each of the server's parts free ports. The last is that of S3.
func portFlags() (flags []string, address string, err error) {
	for _, part := range []string{"master", "volume", "filer", "s3"} {
		for _, kind := range []string{".port.grpc", ".port"} {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return nil, "", err
			}
			defer listener.Close() // only at the end, so that all differ
			address = listener.Addr().String()
			flags = append(flags, "-"+part+kind+"="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
		}
	}
	return flags, address, nil
}

// awaitBucket returns once the bucket takes objects. A new SeaweedFS takes one at once, and then holds the next up for
// about 15 seconds, which is longer than a bucket may be silent.
func awaitBucket(address string) error {
	client, err := minio.New(address, &minio.Options{
		Creds: credentials.NewStaticV4(accessKey, secretKey, ""), Region: region, MaxRetries: 1,
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Second)
	defer cancel()
	for taken := 0; taken < 3; {
		_ = client.MakeBucket(ctx, bucketName, minio.MakeBucketOptions{}) // the next call tells
		const size = 50_000
		content := strings.NewReader(strings.Repeat("x", size))
		if _, err := client.PutObject(ctx, bucketName, "ready", content, size, minio.PutObjectOptions{}); err == nil {
			taken++
		} else if ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}
