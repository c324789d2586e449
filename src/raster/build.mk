# kernel.c is built like any other file for the baseline, SSE2 or NEON, and twice more on x86-64.

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
WIDE_KERNELS := $(OUT)/obj/src/raster/kernel/avx2.o $(OUT)/obj/src/raster/kernel/avx512.o
APP_OBJECTS  += $(WIDE_KERNELS)

KERNEL_avx2   := -DLANES=8 -mavx2
KERNEL_avx512 := -DLANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl

$(WIDE_KERNELS): $(OUT)/obj/src/raster/kernel/%.o: src/raster/kernel/kernel.c
	@mkdir -p $(@D)
	$(COMPILE) $(KERNEL_$*) -DKERNEL=raster_kernel_$* -c -o $@ $<
endif
