# make clip: draws the clip at the top of the README again.

# A camera that stands still keeps a GIF small.
CLIP_FRAMING := framing: {target: [2.4, -0.3, 1.2], offset: [1.2, 10, 10]}

.PHONY: clip

clip: $(OUT)/sconce
	rm -f man/img/jump.gif
	{ cat levels/controller.yaml; echo '$(CLIP_FRAMING)'; } >$(OUT)/clip.yaml
	$(OUT)/sconce render $(OUT)/clip.yaml --versus jump.coyote=0.2 --ticks 1100:1230 --lang en \
	    --size 800x450 --every 2 -o man/img/jump.gif

# make map: draws the README's audit map again.
.PHONY: map

map: $(OUT)/sconce
	$(OUT)/sconce audit castle --lang en -o $(OUT)/castle-audit
	cp $(OUT)/castle-audit/map.png man/img/audit.png
