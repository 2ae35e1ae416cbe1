import type { Block } from '../../../packages/cli/src/report/document.js'

/** Marks blocks that only the full report has. The page in the docs goes without them. */
export const details = (...blocks: Block[]): Block[] => blocks.map((block) => ({ ...block, isDetail: true }))

export const withoutDetails = (blocks: Block[]): Block[] => blocks.filter((block) => !('isDetail' in block))
