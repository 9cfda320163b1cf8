# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

if [ ! -d "$BUILD/npm/node_modules/motion-dom" ]; then
    echo "SKIP needs npm's motion-dom in $BUILD/npm"
elif needs node; then
    ln -s "$BUILD/npm/node_modules" .
    cp "$ROOT/tests/convert/consumers/motion.mjs" .
    node motion.mjs >out 2>err || cat err
    has 'Motion plays the same curves'
fi
