// What `#jq` is on Node. The program is large, so it loads on first use.
export const loadProgram = (): Promise<string> => import('#jq-program').then(({ source }) => source)
