/** Makes text safe as the content or a quoted attribute of HTML or SVG. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/[\0-\x08\x0b-\x1f]/g, '?')
}
