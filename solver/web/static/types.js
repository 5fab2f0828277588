// The shapes that the modules share. Those of the solver's answers are made in solver/web/answers/.

/**
 * A game is all that Undo restores. A card is a code such as "TH", or "??" if it is unknown.
 * @typedef {object} Game
 * @property {"klondike" | "10-20-30"} kind
 * @property {string} name
 * @property {Rules} rules
 * @property {"win" | "cards"} goal
 * @property {boolean} isDealt Whether the table dealt the cards, and so hides some that it knows.
 * @property {boolean} [isReceived] It came from a link, a file or a text, so the next game doesn't take its rules.
 * @property {string} [level] The level that the player asked for, which the next game gets too.
 * @property {boolean} isNewDeal Whether it was entered before its first move, so that the table has seen every redeal.
 * @property {boolean | null} isTopOnly Whether the player sees just the top card of a draw. Null until that is known.
 * @property {boolean} mayUndo Whether the player has asked for advice that takes moves back.
 * @property {Deal | null} deal The start of the game, with every card that has been named since.
 * @property {string[]} moves All that were made. In Klondike, "undo" takes one back, and so keeps it on record.
 * @property {number} at How many of the moves lie behind the player.
 * @property {{[card: string]: number}} known After how many moves the player first knew each card.
 * @property {Begun | null} plan The plan on display, or the one that has just been played.
 * @property {Draft | null} draft The start, while it is being entered or mended.
 *
 * @typedef {{[name: string]: string | number | boolean | null}} Rules
 * @typedef {{down: string[], up: string[]}} Pile
 * @typedef {{piles: Pile[], waste: string[], stock: string[], foundations: number[], redeals_used: number}} Piles
 * @typedef {{columns: number[][], discards: number[], stock: number[], stock_known: boolean}} Columns
 * @typedef {Piles & Columns} Deal It has the half that suits its game.
 * @typedef {{moves: string[], done: number, outlook: Outlook}} Begun
 *
 * @typedef {object} Draft A count is null until the player has given it.
 * @property {string} place What is being entered.
 * @property {boolean} isNew Whether no move has been made, so that nothing needs counting.
 * @property {{down: string[] | null, up: string[]}[]} piles
 * @property {number[]} foundations
 * @property {string[]} waste The cards that show.
 * @property {number | null} stock
 * @property {string[]} rest What is known of the stock in the order drawn, and then of the rest of the waste.
 * @property {number | null} redeals
 * @property {number[][]} columns
 * @property {number[]} discards
 * @property {boolean} [isAsItLies] In 10-20-30, whether it is the table of now, which replaces the game so far.
 */

/**
 * A record is a game with the changes that can be undone and redone. Each has the game on its far side.
 * Its kind is "card" if it names one that has turned up, "edit" if it alters what was entered, and otherwise "move".
 * @typedef {{kind: "move" | "card" | "edit", label: string, game: Game}} Change
 * @typedef {{now: Game, past: Change[], future: Change[]}} GameRecord
 */

/**
 * What lies on the table. Lengths are in card widths.
 * @typedef {[key: string, face: string, x: number, y: number, layer: number, isUp: boolean, place: string]} Spot
 * @typedef {[place: string, x: number, y: number, caption: string, spoken: string, sign: string]} Slot
 * @typedef {{height: number, cards: Spot[], slots: Slot[]}} Scene
 * @typedef {{scene: Scene, number: string, words: string, state: string, note: string}} Frame
 */

/**
 * What the solver says.
 * @typedef {{core: string[], parts?: Marks}} Blame The cards that lose the game, and each one's part in words.
 * @typedef {Blame & {share: number, figure: string, state: string, headline: string, detail: string}} Chance
 * @typedef {Chance & {isStuck?: boolean, mayRestart?: boolean}} Outlook A game is stuck if it is proved that no move gets
 *   any further. If it was entered in the middle, starting its deal again may still win.
 * @typedef {{moves: string[], card: string | null, from: string, to: string, words: string, upto: number}} Step
 * @typedef {{nth: number, words: string, isCovered: boolean}} Due A card to be named, which is the deal's nth "??".
 * @typedef {Begun & {steps: Step[], upto: number, due: Due[]}} Plan
 * @typedef {{moves: string[], pattern: number, words: string, cards: string[]}} Removal
 * @typedef {{scene: Scene, position: string, text: string, facts: string[], isOver: boolean}} Shown
 * @typedef {{due: Due[], moves: Step[], plan: Plan | null, played?: Plan}} PlayView
 * @typedef {{values: string[], column: number | null, picks: Removal[]}} TensChoices
 * @typedef {TensChoices & {ending: string | null, isRepeat: boolean, mustShuffle: boolean}} TensState
 * @typedef {TensState & {news: string[], taken: [key: string, value: string][]}} TensView
 * @typedef {{fixes: {[key: string]: string}, card?: string, wantsAnother?: boolean}} Fixing
 * @typedef {{clash?: string, isImpossible?: boolean, parts?: Partial<Game>, scene?: Scene, changes?: string[]}} Fixed
 * @typedef {{refusals: {[card: string]: string}, buried: number, lack: string}} Checks
 * @typedef {Checks & {deal: Deal | null, isSketch?: boolean}} DraftView
 * @typedef {Shown & PlayView & TensView & DraftView} View It has the parts that suit its game.
 * @typedef {{outlook: Outlook | null, instead?: Step, cost?: number, left?: string}} Point
 * @typedef {Frame & {card: string | null, better?: Step}} ReviewFrame
 * @typedef {{loss: {at: number, scene: Scene} | null, win: {at: number, moves: string[]} | null}} Proved
 * @typedef {Proved & Blame & {frames: ReviewFrame[], scale: string[], verdict: string, isSecret: boolean}} Review
 * @typedef {Outlook & {advised: number | null, figures: {[pattern: number]: string}}} PickAdvice
 *
 * @typedef {object} Answers
 * @property {{game: Partial<Game>, id: string | null, note: string}} open
 * @property {{game: Game, view: View, notice?: string}} table
 * @property {{plans: Plan[]}} advice
 * @property {PickAdvice} picks
 * @property {Fixed} fix
 * @property {Review} review
 * @property {{points: Point[]}} chances
 */

/**
 * What one screen of a game shows, and does with taps and keys. A mark is for a card's key or for a place.
 * @typedef {object} Screen
 * @property {string} title
 * @property {Child[]} panel
 * @property {string} [subtitle] In place of the game's name.
 * @property {Scene} [scene]
 * @property {string} [state] Colours the title.
 * @property {number} [share] Fills the meter.
 * @property {string} [spoken] What a screen reader says after the title.
 * @property {Marks} [marks]
 * @property {Marks} [labels] Makes cards and places into buttons.
 * @property {Marks} [parts] Words that a tap on a marked card shows.
 * @property {(place: string, key?: string) => void} [onTap]
 * @property {(key: string, place: string) => void} [onDrop]
 * @property {Picker} [picker]
 * @property {{[key: string]: () => void}} [keys]
 *
 * @typedef {{[keyOrPlace: string]: string}} Marks
 * @typedef {{cards: string[], isUsual: (card: string) => boolean, onPick: (card: string) => void}} Picker
 * @typedef {Node | string | false | null | undefined} Child
 */

export {};
