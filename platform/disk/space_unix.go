//go:build unix

package disk

import "golang.org/x/sys/unix"

func spaceAt(folder string) (Space, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(folder, &stat)
	block := int64(stat.Bsize) //nolint:unconvert // Its type differs between systems.
	return Space{Free: int64(stat.Bavail) * block, Total: int64(stat.Blocks) * block}, err
}
