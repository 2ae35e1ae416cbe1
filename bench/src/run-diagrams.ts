import { writeFileSync } from 'node:fs'
import { inRoot } from './locations.js'
import { syntaxDiagrams } from './syntax-diagrams.js'

writeFileSync(inRoot('spec/syntax-diagrams.html'), syntaxDiagrams())
