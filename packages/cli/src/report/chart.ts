import { escapeMarkup } from './escape-markup.js'

/**
 * Charts place marks by percentage across and by pixel down, with no viewBox. So on a phone they get narrower while
 * their text keeps its size, which the fixed-size SVG of plotting libraries cannot do.
 */
export interface Chart {
  /** For its file. */
  name: string
  caption: string
  /** Pixels to the left of the plot, for labels. */
  gutter: number
  height: number
  body: string
}

export const CHART_STYLE = `
svg { font: 12px system-ui, sans-serif; overflow: visible; --ink: #1b1b1b; --quiet: #6b6b66; --faint: #d9d9d0; --ours: #b3331d }
@media (prefers-color-scheme: dark) { svg { --ink: #e4e4de; --quiet: #a0a09a; --faint: #3a3a38; --ours: #ff8a6b } }
svg text, svg circle { fill: var(--ink) } svg line { stroke: var(--quiet) }
svg .quiet { fill: var(--quiet) } svg .stays { fill: var(--quiet); opacity: .45 } svg .ours { fill: var(--ours) } svg line.ours { stroke: var(--ours) }
svg line.tick { opacity: .45 } svg line.faint { stroke: var(--faint) } svg .hollow { fill: none; stroke: var(--quiet) }`

export const across = (percent: number): string => `${percent.toFixed(1)}%`

export function label(x: number, y: number, text: string, attributes = ''): string {
  return `<text x="${across(x)}" y="${y}" ${attributes}>${escapeMarkup(text)}</text>`
}

export function rule(x1: number, y1: number, x2: number, y2: number, kind = ''): string {
  return `<line x1="${across(x1)}" y1="${y1}" x2="${across(x2)}" y2="${y2}" class="${kind}"/>`
}

export function inlineSvg({ caption, gutter, height, body }: Chart): string {
  const svg = `<svg width="100%" height="${height}" role="img" aria-label="${escapeMarkup(caption)}">${body}</svg>`
  return `<div style="padding-left:${gutter}px">${svg}</div>`
}

/** A file of its own, with the caption inside. */
export function standaloneSvg({ caption, gutter, height, body }: Chart, width: number): string {
  const size = `width="${width}" height="${height + 28}" viewBox="0 0 ${width} ${height + 28}"`
  const plot = `<svg x="${gutter}" y="26" width="${width - gutter}" height="${height}">${body}</svg>`
  const head = `<title>${escapeMarkup(caption)}</title><style>${CHART_STYLE}</style>`
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img">${head}${label(0, 14, caption, 'class="quiet"')}${plot}</svg>\n`
}
