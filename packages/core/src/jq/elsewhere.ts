// What `#jq` is where no process can be started, so that a bundle for there leaves the program out.
export const loadProgram = undefined
