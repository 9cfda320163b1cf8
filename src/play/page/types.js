// The types that the page's files share. The page speaks the command line's language throughout:
// parameters, inputs and columns have the names and units that `settle help RECIPE` gives.

/** @typedef {number | number[]} Value A flag is 0 or 1, and a choice is its index. */
/** @typedef {Record<string, Value>} Values */
/** @typedef {Record<string, number>} Columns */
/** @typedef {{time: number, name: string, value: Value}} Input */

/**
 * @typedef {object} Field A parameter, from the recipe's descriptor.
 * @property {string} name
 * @property {string} help
 * @property {string} unit Such as "s" or "Hz". It may be empty.
 * @property {number} min The legal range, which number boxes allow.
 * @property {number} max
 * @property {[number, number]} range The useful range, which a slider covers.
 * @property {boolean} whole It takes only whole numbers.
 * @property {string[]} choices A flag has "false" and "true". Other numbers have none.
 * @property {boolean} start It is a start value, which cannot be retuned in flight.
 * @property {boolean} optional It may be left out, and no default takes its place.
 * @property {Record<string, [number, number]>} suffixes Each unit's divisor and multiplier, as for "ms".
 * @property {number} size How many numbers it takes, or 0 for as many as the run has axes.
 * @property {boolean} perAxis One number may also serve every axis.
 * @property {boolean} isList It is given several times, and its values are laid end to end.
 * @property {boolean} anyTwo Any two of the fields with this mark decide the others.
 * @property {string[]} rivals The recipe's own names that set the same quantity.
 * @property {string | null} needs The parameter without which it has no meaning.
 * @property {string | null} otherwise The parameter whose value it takes if it is left out.
 * @property {string | null} term Its member of the class Terms, if it is part of a spelling.
 * @property {string} member Otherwise, its member of the recipe's definition.
 */

/**
 * @typedef {object} Conversion For a recipe whose motion can be given in several ways.
 * @property {string} resolve The method of Terms that finds the definition's terms from any others.
 * @property {string} spell The one that then finds all the rest.
 * @property {string[]} results The terms that `resolve` must find.
 * @property {string[]} members The terms that go into the definition.
 * @property {{label: string | null, names: string[]}[]} spellings Only another engine's has a label.
 */

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {string} use Its group in `settle list`.
 * @property {string} summary
 * @property {Field[]} fields
 * @property {Values} tuning What the command line gave, over the defaults.
 * @property {Input[]} script The demo, or the inputs that were given, in order of time.
 * @property {number} duration The script's length, in seconds.
 * @property {string[]} columns Those worth drawing.
 * @property {string[]} resting Those that must come to rest before a run ends by itself.
 * @property {boolean} durationGiven The command line set the duration.
 * @property {boolean} settles It comes to rest gradually, so it has an overshoot and a settle time.
 * @property {Field[]} engineFields Other engines' names for its parameters.
 * @property {Conversion | null} conversion
 * @property {string[]} inputs
 * @property {Record<string, {path: string[], flag: boolean}>} calls The method that takes each input.
 * @property {Record<string, string[]>} readers The members that lead to each column.
 * @property {{name: string, label: string, help: string, call: string} | null} usual Its inexact method.
 * @property {{tuning: Values, script: Input[]}} [plain] What the recipe's name alone gives.
 */

/**
 * @typedef {object} Motion A running recipe, which steps the code that `settle code` writes.
 * @property {(name: string, value: Value) => boolean} input A vector may have one to three axes.
 *     It returns false if the value is refused.
 * @property {(dt: number) => void} step
 * @property {(to: Value, dt: number) => void} [follow] For the recipes that follow a target.
 * @property {(tuning: Values) => boolean} tune It returns false if the tuning is refused.
 * @property {(name: string) => number} column
 * @property {() => Columns} read Every column. A vector's are there as x, y and z, and vx, vy and vz.
 */

/**
 * @typedef {object} Hands The visitor's input in one frame. Positions are in stage coordinates.
 * @property {number} x
 * @property {number} y
 * @property {boolean} down The pointer, Space or Enter is held.
 * @property {boolean} pressed One of those went down in this frame, even if another was held.
 * @property {boolean} released The last of them came up in this frame.
 * @property {boolean} pointing A mouse or a finger is in control, and not the keys.
 * @property {number} across From the arrow keys or WASD: -1, 0 or 1, to the right.
 * @property {number} up The same, upward.
 * @property {number} tap In the frame when an arrow goes down: 1 for right or up, -1 for left or down.
 */

/**
 * @typedef {object} View A canvas, scaled so that the stage is 640 by 360 from its top left corner.
 * @property {CanvasRenderingContext2D} pen It is already cleared, unless this is a ghost.
 * @property {{ink: string, faint: string, ground: string, accent: string, second: string}} colours
 * @property {boolean} ghost This is another motion, drawn over the first: draw only what moves.
 */

/**
 * @typedef {object} Scene What a stage shows at one instant.
 * @property {Columns} now
 * @property {Values} inputs The latest value of each input so far.
 * @property {Values} tuning
 * @property {number} time In seconds.
 * @property {boolean} live The visitor is in control. Otherwise the script is playing.
 */

/**
 * @typedef {object} Stage Where a visitor does the thing itself.
 * @property {string} hint One short sentence that says what to do, by pointer and by keys.
 * @property {(hands: Hands, scene: Scene, dt: number, send: (name: string, value: Value) => void) => void} play
 *     Turns hands into inputs. It is called in each frame while the scene is live.
 * @property {(view: View, scene: Scene) => void} draw It changes nothing, since it is also called
 *     for each frame rate and for a pinned tuning.
 */

/** @typedef {{times: number[], rows: Columns[]}} Curve */

/**
 * @typedef {object} Take A tuning, and the curve that it gives for the script.
 * @property {Recipe} recipe It has the script and the duration that this take was recorded with.
 * @property {Values} tuning
 * @property {Curve} curve
 * @property {Columns} low The lowest value of each column.
 * @property {Columns} high
 * @property {Record<string, {label: string, text: string}[]>} metrics Those measured so far, by column.
 */

/**
 * Each file of stages/ adds its own. A new stage is made whenever the motion starts again.
 * @type {Record<string, (recipe: Recipe, framing: import('./take.js').Framing) => Stage>}
 */
export const stages = {};

/**
 * @typedef {object} Demo What a file of stages/ may change in its recipe's demo.
 * @property {Values} [opening] Parameters that the page starts with, unless one of them was given.
 * @property {(recipe: Recipe, tuning: Values) => Input[]} [fit] The script, adapted to a tuning.
 * @property {(script: Input[]) => Input[]} [action] The inputs of one jump, hit or throw, which is
 *     what a table holds. By default they are the script's first.
 */

/** @type {Record<string, Demo | undefined>} */
export const demos = {};
