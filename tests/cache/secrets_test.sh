#!/bin/bash
# No value of the program's reaches the folder, though the compiler trusts each to be constant.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

# run_with LONG INT TEXT BYTES: the result is the stock JDK's.
run_with() {
    local arguments=("-Dwide=$1" "-Dnarrow=$2" "-Dtext=$3" "-Dbytes=$4" -cp "$programs" Secrets) expected
    expected=$("$stock_jdk/bin/java" "${arguments[@]}")
    run "${expected#result }" "${arguments[@]}"
}

secrets=($((0x5ec2e7a1b3d49f68)) $((0x6b1d93c7)) correct-horse battery-staple)
run_with "${secrets[@]}"
run_with "${secrets[@]}"
for method in fromStatics fromBox fromRecord fromLambda; do
    expect_cached "Secrets::$method"
done

python3 - "${secrets[@]}" << 'END'
import pathlib, sys
wide, narrow, *texts = sys.argv[1:]
forms = [text.encode(encoding) for text in sys.argv[1:] for encoding in ("ascii", "utf-16-le")]
text_hash = sum(ord(letter) * 31**place for place, letter in enumerate(reversed(texts[0])))
for number in int(wide) >> 32, int(wide), int(narrow), text_hash:
    forms += [(number % 2**32).to_bytes(4, "little")]
for path in pathlib.Path("lungo").iterdir():
    # Four bytes could be in a file of megabytes by chance.
    wanted = [form for form in forms if len(form) > 4 or path.suffix != ".lungo-boot"]
    if found := [form for form in wanted if form in path.read_bytes()]:
        sys.exit(f"FAILED: {path} holds {found}")
END

run_with 77 5 other-text other-bytes
