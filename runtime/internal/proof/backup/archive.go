package backup

import (
	"archive/tar"
	"errors"
	"os"
)

// Archive packs kept copies under their files' own names, so that one command puts them all back.
// It returns the tar file's path from the root.
func (b *Backup) Archive(names []string) (string, error) {
	archive := b.KeptFolder() + ".tar"
	file, err := os.OpenFile(b.path(archive), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return "", err
	}
	packer := tar.NewWriter(file)
	for _, name := range names {
		err = errors.Join(err, b.pack(packer, name))
	}
	return archive, errors.Join(err, packer.Close(), file.Close())
}

func (b *Backup) pack(packer *tar.Writer, name string) error {
	// Windows has no user ids, and gives -1.
	header := &tar.Header{Name: name, Mode: 0o644, Uid: max(0, os.Getuid()), Gid: max(0, os.Getgid())}
	if link, err := os.Readlink(b.keptCopyOf(name)); err == nil {
		header.Typeflag, header.Linkname = tar.TypeSymlink, link
		return packer.WriteHeader(header)
	}
	content, err := os.ReadFile(b.keptCopyOf(name))
	if err != nil {
		return err
	}
	if now := b.stat(File{Name: name}); now.Regular {
		header.Mode = int64(now.Mode)
	}
	header.Size = int64(len(content))
	if err := packer.WriteHeader(header); err != nil {
		return err
	}
	_, err = packer.Write(content)
	return err
}
