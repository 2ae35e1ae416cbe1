/** What a rule says of one place. `parameter` is absent if the place is the tool itself. */
export interface Remark {
  parameter?: string
  reason: string
  fix: string
}
