//go:build !purego

package neural

import "golang.org/x/sys/cpu"

//go:generate go -C ../asm run ./neural -out ../neural/avx_amd64.s -stubs ../neural/avx_amd64.go -pkg neural

// accelerated lists the vector kernels that this processor runs, fastest first.
func accelerated() (sets []kernels) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasBMI2 {
		sets = append(sets, kernels{
			"AVX-512", 48, 8, panelAVX512, addAVX512, subAVX512, mulAVX512, mulAddAVX512, scaleAddAVX512,
			expAVX512, sigmoidAVX512, tanhAVX512, sigmoidBackAVX512, tanhBackAVX512, dotAVX512, adamAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, kernels{
			"AVX2", 24, 4, panelAVX2, addAVX2, subAVX2, mulAVX2, mulAddAVX2, scaleAddAVX2,
			expAVX2, sigmoidAVX2, tanhAVX2, sigmoidBackAVX2, tanhBackAVX2, dotAVX2, adamAVX2,
		})
	}
	return sets
}
