import { realpathSync } from 'node:fs'
import { lstat, realpath } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

/** @type {Record<string, [message: string, expected: string, next: string] | undefined>} */
const FAULTS = {
  ENOENT: ['There is no such file or folder', 'a path that list shows', 'list, on the folder above it'],
  EISDIR: ['That is a folder', 'the path of a file', 'list, to see what it holds'],
  ENOTDIR: ['A part of that path is a file', 'the path of a folder', 'read, for a file'],
  EEXIST: ['The file exists already', 'a new path, or overwrite: true', 'edit, to change a part of it'],
}

/** The one folder that the file tools may touch. */
export class Folder {
  /** @param {string} path */
  constructor(path) {
    this.root = realpathSync(path)
  }

  /**
   * The real place of a path, which need not exist yet. Refuses one that leads outside, by `..` or by a link.
   * @param {string} path
   */
  async locate(path) {
    const place = await realPlaceOf(resolve(this.root, path))
    const way = relative(this.root, place)
    if (way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)) return place
    throw {
      message: `${JSON.stringify(path)} leads outside the workspace`,
      expected: 'a path inside it, through no link that leaves it',
      next: 'list, to see what is there',
    }
  }

  /**
   * Gives the system's errors the three parts that ours have.
   * @param {unknown} failure
   */
  explain(failure) {
    if (!(failure instanceof Error)) return failure
    const unknown = [
      failure.message.replaceAll(this.root, '.'),
      'a path that can be used',
      'list, to see what is there',
    ]
    const [message, expected, next] = FAULTS[Object(failure).code] ?? unknown
    return { message, expected, next }
  }
}

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
async function realPlaceOf(path) {
  // A link that leads nowhere exists, and has no real place, so it is refused.
  const exists = await lstat(path).then(Boolean, () => false)
  return exists ? realpath(path) : join(await realPlaceOf(dirname(path)), basename(path))
}
