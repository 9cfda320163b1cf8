# shellcheck shell=sh source=tests/lib.sh
# Installs as a stranger would, outside the checkout: from the tarball, and from a git URL.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/examples.sh
. "$ROOT/tests/examples.sh"
unset MAKEFLAGS MAKELEVEL
here=$PWD

# builds NAME ARGUMENT...: make succeeds, with no warning. The optimizer would only take time.
builds() {
    name=$1
    shift
    if make -s CFLAGS='-O0 -Wall -Wextra' "$@" >out 2>err && [ ! -s err ]; then pass "$name"; else fail "$name"; fi
}

does_the_main_job() {
    PATH=$1/bin:$PATH
    expect "settle is the one in $1" [ "$(command -v settle)" = "$1/bin/settle" ]
    reaches 0.2 x 0.593994150 1e-9 spring smooth-time=0.2
    reports max_divergence 0.24952898 1e-8 compare decay --method per-frame --fps 30,60 --duration 2
    (mkdir "$1/story" && cd "$1/story" && run_examples_of "$ROOT/README.md")
}

version=$(settle --version | cut -d ' ' -f 2)
builds 'make dist' -C "$ROOT" dist BUILD="$here/dist"
gzip -dc "dist/settle-$version.tar.gz" | tar -xf -
# shellcheck disable=SC2088 # the ~ is for make to expand
builds 'install from the tarball' -C "settle-$version" install HOME="$here" PREFIX='~/prefix'
does_the_main_job "$here/prefix"
if needs pkg-config; then
    PKG_CONFIG_PATH=$here/prefix/lib/pkgconfig
    export PKG_CONFIG_PATH
    expect 'pkg-config has the version' pkg-config --exact-version="$version" settle
    run_examples_of "$here/prefix/share/man/man3/settle.3"
    run_examples_of "$here/prefix/share/man/man3/settle-steppers.3"
    manual_program >game.c
    # shellcheck disable=SC2046 # these are lists of flags
    expect 'the library goes into a shared one' cc -shared -fPIC -o game.so game.c $(pkg-config --cflags --libs settle)
fi

builds 'install under DESTDIR' -C "settle-$version" install DESTDIR="$here/a stage" PREFIX=/usr
(cd 'a stage/usr' && find . -type f | LC_ALL=C sort) >out
cat >wanted <<'END'
./bin/settle
./include/settle.h
./lib/libsettle.a
./lib/pkgconfig/settle.pc
./share/bash-completion/completions/settle
./share/fish/vendor_completions.d/settle.fish
./share/man/man1/settle-code.1
./share/man/man1/settle-compare.1
./share/man/man1/settle-fit.1
./share/man/man1/settle-fix.1
./share/man/man1/settle-lut.1
./share/man/man1/settle-measure.1
./share/man/man1/settle-play.1
./share/man/man1/settle-plot.1
./share/man/man1/settle-run.1
./share/man/man1/settle-scan.1
./share/man/man1/settle.1
./share/man/man3/settle-arrays.3
./share/man/man3/settle-steppers.3
./share/man/man3/settle.3
./share/man/man5/settle-check.5
./share/man/man5/settle-files.5
./share/man/man7/settle-changes.7
./share/man/man7/settle-engines.7
./share/man/man7/settle-recipes.7
./share/man/man7/settle-stepping.7
./share/zsh/site-functions/_settle
END
expect 'every file is in its place' cmp -s wanted out
expect 'settle.pc has the prefix, not the stage' grep -qx 'prefix=/usr' 'a stage/usr/lib/pkgconfig/settle.pc'
: >'a stage/usr/bin/other'
builds uninstall -C "settle-$version" uninstall DESTDIR="$here/a stage" PREFIX=/usr
expect 'which takes only its own' [ "$(find 'a stage' -type f)" = 'a stage/usr/bin/other' ]

if [ ! -e "$ROOT/.git" ]; then
    echo 'SKIP needs a git checkout'
elif needs git; then
    git clone -q "file://$ROOT" clone 2>err
    builds 'install from a git URL' -C clone install PREFIX="$here/cloned"
    does_the_main_job "$here/cloned"
fi
