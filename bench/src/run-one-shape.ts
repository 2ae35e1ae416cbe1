// Measures one pathological shape at one size, in a process of its own so that its peak memory can be read.
import { SHAPES, timeOperations } from './scale/pathological-shapes.js'

const [shape, scale] = process.argv.slice(2)
console.log(JSON.stringify(timeOperations(SHAPES[shape](Number(scale)))))
