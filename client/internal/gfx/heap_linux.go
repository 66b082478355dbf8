package gfx

/*
#include <malloc.h>

// Mesa's software rasteriser frees some megabytes after every pass. Left to itself, glibc hands
// them back to the kernel each time, and faulting them in again takes milliseconds of each frame.
static void keepFreedMemory(void) {
#ifdef __GLIBC__
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20); // setting the first stops this one from adapting
#endif
}
*/
import "C"

func init() { C.keepFreedMemory() }
