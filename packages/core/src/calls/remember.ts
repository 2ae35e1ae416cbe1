const MOST_REMEMBERED = 100_000

/** Sets a key of a map that forgets its oldest, so that requests which are never answered cannot fill the memory. */
export function remember<T>(map: Map<string, T>, key: string, value: T, most = MOST_REMEMBERED): void {
  map.set(key, value)
  if (map.size > most) map.delete(map.keys().next().value as string)
}
