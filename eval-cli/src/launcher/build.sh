# shellcheck shell=sh disable=SC2154
# Read by ./trialgate in a checkout, which sets $here and $lib. Builds if the sources are newer than the last build.
stamp=$here/eval-cli/target/launcher.stamp

is_stale() {
  [ ! -f "$lib/trialgate.jar" ] || [ ! -f "$stamp" ] ||
    [ -n "$(find "$here/pom.xml" "$here"/eval-*/pom.xml "$here"/eval-*/src/main -newer "$stamp" -print -quit)" ]
}

build() {
  command -v mvn >/dev/null || fail "building Trialgate needs Maven, and mvn is not on the PATH"
  echo "Building Trialgate; this happens only when its sources change." >&2
  rm -f "$stamp"
  if ! log=$(cd "$here" && mvn -B -q -Dquick -Dmaven.test.skip -pl eval-cli -am package </dev/null 2>&1); then
    # Maven writes escape codes even in batch mode.
    printf '%s\n' "$log" | sed "s/$(printf '\033')\[[0-9;]*m//g" >&2
    fail "Trialgate could not be built; it needs JDK 17 or later and Maven"
  fi
  touch "$stamp"
}

if is_stale; then
  # Where there is flock, two first uses at once share one build.
  (
    if command -v flock >/dev/null; then flock 9; fi
    if is_stale; then build; fi
  ) 9<"$here/pom.xml"
fi
