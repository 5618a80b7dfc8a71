# What .ci/windows and .ci/arm share. Each sets `work`, and then calls these in turn.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

# Takes pairs of a program and the Debian packages that bring it.
install_debian() {
    local wanted=() sudo
    while [ $# -gt 0 ]; do
        command -v "$1" >/dev/null || read -ra wanted <<<"${wanted[*]} $2"
        shift 2
    done
    [ ${#wanted[@]} -gt 0 ] || return 0
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${wanted[@]}"
}

# Takes the platform as conda-forge names it, the folder for packages, and arguments for pip.
install_python() {
    [ -e "$work/installed" ] && return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches the other platform's Python." >&2
        exit 1
    fi
    micromamba create -q -y -p "$work/python" --platform "$1" -c conda-forge python=3.11
    "${PYTHON:-python3}" -m venv "$work/host"
    "$work/host/bin/pip" install -q --disable-pip-version-check setuptools Cython
    "$work/host/bin/python" - "$root/pyproject.toml" >"$work/requirements.txt" <<'END'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    print(*tomllib.load(file)["project"]["dependencies"], sep="\n")
END
    "$work/host/bin/pip" install -q --disable-pip-version-check --target "$2" --upgrade \
        --python-version 3.11 --only-binary :all: -r "$work/requirements.txt" "${@:3}" \
        hypothesis jsonschema matplotlib pandas psutil pytest pytest-timeout
    touch "$work/installed"
}

# Takes the folder for packages, the suffix of a compiled module, and a function that compiles the
# C file $1 to $2 with the further flags that follow. A second run compiles only what has changed.
install_project() {
    local source=$work/source file module headers
    mkdir -p "$source"
    (cd "$root" && git ls-files -z --cached --others --exclude-standard |
        tar --null -T - --ignore-failed-read -c) | tar -x -C "$source"
    (cd "$source" && "$work/host/bin/python" setup.py -q build_py --build-lib "$1" >"$work/build.log" 2>&1) || {
        cat "$work/build.log"
        exit 1
    }
    mapfile -t headers < <(find "$source"/{engine,solver} -name '*.h' -printf '-I%h\n' | sort -u)
    for file in $(find "$source/build/c" -name '*.c'); do
        module=$1/${file#*/build/c/build/cython/}
        module=${module%.c}$2
        if [ -e "$module" ] && [ -z "$(find "$file" "$source"/{engine,solver} -name '*.[ch]' -newer "$module")" ]; then
            continue
        fi
        while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do wait -n; done
        rm -f "$module"
        "$3" "$file" "$module" -shared -O3 -DNDEBUG -fwrapv -ffp-contract=off "${headers[@]}" &
    done
    while [ -n "$(jobs -p)" ]; do wait -n || [ $? = 127 ]; done
}

# Takes the command that runs pytest there. `chosen` holds any arguments that replace the usual.
run_tests() {
    local pytest=("$@" -p no:cacheprovider -ra --timeout 1800) status=0 searches
    cd "$work/source"
    if [ ${#chosen[@]} -gt 0 ]; then
        "${pytest[@]}" "${chosen[@]}"
        return
    fi
    # Side by side, and not by pytest-xdist: QEMU 7 aborts in a fork of a process with its threads.
    "${pytest[@]}" tests/test_signature.py tests/puzzles/test_edition{1,2}.py tests/solver/test_net.py \
        tests/solver/fair/test_player.py::test_vector_instructions_change_nothing 2>&1 |
        cat >"$work/searches.log" &
    searches=$!
    "${pytest[@]}" tests/cli --ignore tests/cli/test_dask.py || status=$?
    wait "$searches" || status=$?
    cat "$work/searches.log"
    return "$status"
}
