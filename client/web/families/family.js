/** What a family of rules may add to the screen of a game. ui/features.js fetches each. */

/** @import { Note, Picture, Position, Shape } from '../game/picture.js' */
/** @import { Status } from '../game/status.js' */
/** @import { Game, Move, Side } from '../model/game.js' */
/** @import { Line } from '../model/line.js' */
/** @import { Session } from '../model/session.js' */
/** @import { Child } from '../ui/dom.js' */

/**
 * @typedef {object} Family
 * @property {string} [style] a class for the screen
 * @property {new (shape: Shape) => Pick<Picture, 'element' | 'draw'>} [Picture]
 * @property {(cell: string, moves: Move[], shape: Shape) => string} [landing] where a piece falls
 * @property {(moves: Move[], game: Game) => Note[]} [notes] for the board after these moves
 * @property {(moves: Move[], side: Side) => Child} [tally] what stands beside a player's name
 * @property {(line: Line, game: Game) => boolean} [tell] whether it has told the player this news
 * @property {Partial<Guide>} [guide]
 */

/**
 * Leads the player through acts other than placing a stone.
 * @typedef {object} Guide
 * @property {(session: Session, game: Game) => Partial<Status> | undefined} step what to do now
 * @property {(game: Game) => Partial<Position>} position what that changes on the board
 * @property {(game: Game, cell: string) => boolean} tap whether it has dealt with the tap
 * @property {(session: Session, game: Game) => Child} action one more, for the row of actions
 */

export {};
