/** Counts the tokens of `text`. Once they are known to exceed `limit`, it may stop and return any larger number. */
export type Counter = (text: string, limit?: number) => number
