const warned = new Set<string>()

/** For a server's own log. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`toonsmith: ${message}`)
  warned.add(message)
}
