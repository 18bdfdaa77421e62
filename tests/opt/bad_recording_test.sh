#!/bin/bash
# A recording that is cut, damaged or from another build is refused, and so is a folder that cannot hold any.
# shellcheck source=tests/opt/common.sh
source "$(dirname "$0")/common.sh"

record recorded Recorded -XX:Inspect=Recorded::area
mv recorded/* good
size=$(stat --format=%s good)

for length in 1 16 39 40 $((size / 2)) $((size - 1)); do
    head --bytes="$length" good > short
    expect_one_line 1 "short: the recording is cut short" "$opt" short
done

# Copies with one bit flipped. In one, the header's checksum, which covers bytes 20 to 39, is then mended.
python3 - << 'END'
import pathlib, zlib
good = pathlib.Path("good").read_bytes()
for offset in 16, 20, 24, 28, 40, len(good) // 2, len(good) - 1, 32:
    data = bytearray(good)
    data[offset] ^= 1
    pathlib.Path(f"flipped-{offset}").write_bytes(data)
data[16:20] = zlib.crc32(data[20:40]).to_bytes(4, "little")
pathlib.Path("foreign").write_bytes(data)
END

for file in flipped-*; do
    expect_one_line 1 "the recording is damaged" "$opt" "$file"
done
cat good good > doubled
expect_one_line 1 "the recording is damaged" "$opt" doubled
expect_one_line 1 "from another build" "$opt" foreign

expect 1 "-XX:RecordCompiles cannot write to good: Not a directory" "$java" -XX:RecordCompiles=good -version
