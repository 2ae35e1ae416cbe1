import { isDigit } from '../../../syntax/char.js'
import { ALL, Holds, type Likeness } from './likeness.js'
import type { LineRun } from './line-run.js'
import { type Fields, Kind, MOST_FIELDS } from './scan-fields.js'

export enum Pad {
  None,
  Before,
  After,
}

/** What readers bear: few holes, or more in a table under its own heading. */
export const MOST_HOLES = 6
export const MOST_HOLES_UNDER_HEADING = 12

// In tokens. The first two stand for a reader's effort, and the others for what a tokenizer charges.
const PER_CELL = 0.25
const PER_BLOCK = 6
const BLOCK_OPENING = 4
const PLAIN_HOLE = 1.5
const PADDED_HOLE = 4.5
const QUOTES = 1
const VARYING_GAP = 0.8

/** What all the lines of a possible block have in common, and the best template that this allows. */
export class Overlap {
  start = 0
  mostHoles = MOST_HOLES
  aligned = 0
  readonly holds = new Uint16Array(MOST_FIELDS)
  private readonly tokens = new Uint8Array(MOST_FIELDS)
  private readonly hasSuffix = new Uint8Array(MOST_FIELDS)

  /** The field at which the last cell starts; -1 if there is no template. */
  cut = -1
  /** Whether the template runs on to the end of the line instead, since `cut` is a rest that is always the same. */
  isWhole = false
  /** For each field before `cut` that is a hole. */
  readonly pads = new Uint8Array(MOST_FIELDS)
  /** The tokens that each row saves, and that the header costs. */
  saving = 0
  price = 0

  constructor(
    private readonly fields: Fields,
    private readonly likeness: Likeness,
  ) {}

  /** Starts again, with the line `start` and the one after it. */
  reset(start: number, mostHoles: number): void {
    this.start = start
    this.mostHoles = mostHoles
    this.aligned = MOST_FIELDS
    const count = this.likeness.aligned[start + 1]
    for (let field = 0; field < count; field++) {
      this.holds[field] = ~0
      this.tokens[field] = this.hasSuffix[field] = ALL
    }
    this.narrow(start + 1)
    this.layOut()
  }

  include(line: number): void {
    if (this.narrow(line)) this.layOut()
  }

  /** Takes in one more line, and returns whether that leaves less in common. */
  narrow(line: number): boolean {
    const { likeness, holds, tokens, hasSuffix } = this
    let changed = likeness.aligned[line] < this.aligned
    if (changed) this.aligned = likeness.aligned[line]
    for (let field = 0, at = this.fields.first[line]; field < this.aligned; field++, at++) {
      const both = holds[field] & likeness.holds[at]
      const suffixed = likeness.suffixes[at] > 0 ? hasSuffix[field] : 0
      if (both === holds[field] && likeness.tokens[at] >= tokens[field] && suffixed === hasSuffix[field]) continue
      holds[field] = both
      tokens[field] = Math.min(tokens[field], likeness.tokens[at])
      hasSuffix[field] = suffixed
      changed = true
    }
    return changed
  }

  /** Walks the fields from the left, and keeps the place for the last cell that saves the most. */
  layOut(): void {
    const { holds, tokens, pads } = this
    const firstField = this.fields.first[this.start]
    let saving = 0
    let price = BLOCK_OPENING + PER_BLOCK
    let holes = 0
    this.cut = -1
    this.saving = 0
    for (let field = 0; field < this.aligned; field++) {
      const has = holds[field]
      const isSame = (has & Holds.SameText) !== 0
      const isRest = this.fields.kinds[firstField + field] === Kind.Rest
      const followsPlainHole = field > 0 && !(holds[field - 1] & Holds.SameText) && pads[field - 1] === Pad.None
      const padsBefore = !(has & Holds.SameGap) && followsPlainHole && (has & Holds.PaddedBefore) !== 0
      const gap = has & Holds.SameGap ? (has & Holds.WideGap ? 1 : 0) : VARYING_GAP
      const isSettled = (has & Holds.SameGap) !== 0 || padsBefore

      if (isRest && isSame && isSettled)
        this.offer(field, true, saving + gap + tokens[field] + (holes > 0 ? 0 : 1), price + tokens[field])
      else if (holes < this.mostHoles && (isSettled || has & Holds.Spaced)) {
        const prefix = isSettled && !isSame && has & Holds.ClosedPrefix ? tokens[field] : 0
        const total =
          saving + (isSettled ? gap : 0) + prefix - (holes > 0 ? PER_CELL + (has & Holds.Touching ? 1 : 0) : 0)
        this.offer(field, false, total, price + prefix + PLAIN_HOLE + (padsBefore ? PADDED_HOLE - PLAIN_HOLE : 0))
      }

      pads[field] = Pad.None
      if (!isSettled) {
        const sharesPadding = !(has & Holds.PaddedHere) && followsPlainHole && (has & Holds.PaddedBoth) !== 0
        if (isSame || !(has & Holds.PaddedHere || sharesPadding)) break
        pads[field] = Pad.Before
        if (sharesPadding) price += this.padAfter(field - 1)
      } else if (padsBefore) price += this.padAfter(field - 1)
      if (isRest || (!isSame && ++holes > this.mostHoles)) break
      const shared = isSame || pads[field] === Pad.None ? tokens[field] : 0
      const signs = !isSame && this.hasSuffix[field] ? 1 : 0
      // A space before a number is a token of its own, which a field in the template takes with it.
      const space =
        isSame && field > 0 && isDigit(this.fields.text.charCodeAt(this.fields.starts[firstField + field])) ? 1 : 0
      saving += gap + shared + signs + space - (isSame ? 0 : PER_CELL + (has & Holds.Bare ? 0 : QUOTES))
      price += gap + shared + signs + space + (isSame ? 0 : pads[field] === Pad.None ? PLAIN_HOLE : PADDED_HOLE)
    }
  }

  private padAfter(field: number): number {
    this.pads[field] = Pad.After
    return PADDED_HOLE - PLAIN_HOLE
  }

  private offer(cut: number, isWhole: boolean, saving: number, price: number): void {
    if (saving <= this.saving) return
    this.cut = cut
    this.isWhole = isWhole
    this.saving = saving
    this.price = price
  }
}

const RULE = /^[\s\-=+|─-╿]+$/
const LONGEST_HEADING = 400
const HEADING = /^\D* {2}\D*$/

/** For a block that starts at `line`. A heading has names and no numbers, and a rule may stand under it. */
export function mostHolesAt(lines: LineRun, likeness: Likeness, line: number): number {
  if (line === 0 || likeness.aligned[line + 1] <= MOST_HOLES) return MOST_HOLES
  const above = line > 1 && RULE.test(lines.at(line - 1)) ? line - 2 : line - 1
  return lines.ends[above] - lines.starts[above] < LONGEST_HEADING && HEADING.test(lines.at(above))
    ? MOST_HOLES_UNDER_HEADING
    : MOST_HOLES
}
