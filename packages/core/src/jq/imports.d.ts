// The types of `#jq` and `#jq-program`, which package.json maps to built files.

/** Of `#jq`. It gives the program, and is there only on Node. */
export declare const loadProgram: (() => Promise<string>) | undefined

/** Of `#jq-program`: jq-program.ts as one text, with jq in it. */
export declare const source: string
