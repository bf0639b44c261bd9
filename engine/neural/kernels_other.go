//go:build !amd64 || purego

package neural

func accelerated() []kernels { return nil }
