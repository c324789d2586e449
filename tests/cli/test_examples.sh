#!/bin/sh
# The examples in sconce(1), run as they are written but for the size of the pictures.
. "$(dirname "$0")/fixtures.sh"

mkdir bin
cat >bin/sconce <<'END'
#!/bin/sh
[ "$1" = render ] && set -- "$@" --size 64x36
"$SCONCE" "$@" || { [ $? -eq 1 ] && [ "$1" = diff ]; }
END
chmod +x bin/sconce

sed -n '/^\.SH EXAMPLES/,$p' "$root/man/sconce.1" | sed 's/\\-/-/g; s/\\e/\\/g' |
    awk '/^\.EE/ { file = "" } file { print >file } /^\.EX/ { file = "example" ++n }'

runs() {
    HOME=$scratch PATH=$scratch/bin:$PATH sh -e "$1"
}

the_video_has_every_frame() {
    ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 guard.mp4 | grep -x 300
}

the_split_range_joins_into_one_sequence() {
    sconce render dungeon --ticks 0:299 --size 64x36 -o whole
    diff -r -x index.html frames whole
}

for example in example*; do
    tool=$(grep -ow 'ffmpeg\|parallel' "$example")
    if [ -n "$tool" ] && ! command -v "$tool" >/dev/null; then
        skip "runs $example" "needs $tool"
        continue
    fi
    check runs "$example"
    case $tool in
    ffmpeg) check the_video_has_every_frame ;;
    parallel) check the_split_range_joins_into_one_sequence ;;
    esac
done
