export interface TodayAndAfter {
  today: number
  after: number
}

/** Every report gives what is saved, never what is left, so that a larger figure is always the better. */
export const savingOf = ({ today, after }: TodayAndAfter): number => (today > 0 ? 1 - after / today : 0)
