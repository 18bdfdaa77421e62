#!/bin/bash
# A few fixed random programs give the same results in every tier, and the runner notices when they do not.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java=$build/jdk17/bin/java
run=("$checkout/tests/random/run" --jdk "$stock_jdk" --seed 1)
expect 0 "All 6 programs agree" "${run[@]}" --java "$java" --count 6

cat > wrong-java << END
#!/bin/bash
[ "\$1" = -client ] && exec "$java" "\$@"
"$java" "\$@" | sed 's/^Seed1 test2 /&f/'
END
chmod +x wrong-java
expect 1 "seed 1, mode quick: test2 gave" env TMPDIR="$scratch" "${run[@]}" --java wrong-java --count 1
compgen -G 'lungo-random-*/Seed1.java' > /dev/null || fail "the source was not kept: $output"
