import { encodeDense } from 'toonsmith'
import { expect, it } from 'vitest'

it('makes a field a copy of an unrelated one only for a real saving', () => {
  const copies = (values, [from, to]) =>
    encodeDense(values.map((value, id) => ({ id, [from]: value, [to]: value }))).includes('${')
  const versions = ['1.2', '4.0', '2.7', '3.1', '9.4', '5.5']
  const titles = versions.map((version) => `renders the page of release ${version} without errors`)
  expect([
    copies(versions, ['wanted', 'current']),
    copies(versions, ['version', 'version_label']),
    copies(titles, ['title', 'fullName']),
  ]).toEqual([false, true, true])
})
