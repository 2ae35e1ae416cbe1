import { plural, withCommas } from 'toonsmith/private'
import type { SurveyedConversations } from '../conversations/survey-conversations.js'
import { savingOf } from '../survey/saving.js'
import type { Block } from './document.js'
import { money, percent, savingBars } from './savings.js'

type Bill = SurveyedConversations['bill']

const PARTS = { firstPrompt: 'the first prompt', results: 'tool results', history: 'other history', output: 'output' }

/** A share of a bill is often small, and a rounded 0% would say that it is nothing. */
export const shareOfBill = (share: number): string =>
  share !== 0 && Math.abs(share) < 0.095 ? `${(100 * share).toFixed(1)}%` : percent(share)

export function billHeadline({ bill, total }: SurveyedConversations): string {
  const [ofBill, ofResults] = [savingOf(bill), savingOf(total)]
  const isEstimated = bill.estimatedRequests * 2 > bill.requests
  const results = `${withCommas(total.today)} tokens today could be ${withCommas(total.after)}: ${percent(Math.abs(ofResults))} ${ofResults < 0 ? 'more' : 'fewer'}`
  return `${isEstimated ? 'The estimated' : 'The'} bill could be ${shareOfBill(Math.abs(ofBill))} ${ofBill < 0 ? 'higher' : 'lower'}. Of tool results, ${results}`
}

/** @param price Of a million new tokens of input. */
const amountOf = (cost: number, price: number | undefined): string =>
  price === undefined ? withCommas(Math.round(cost)) : money((cost * price) / 1e6)

export function billSections(bill: Bill, price: number | undefined): Block[] {
  const { today, after, parts, requests, estimatedRequests, prices } = bill
  const rows = Object.entries(PARTS).map(([part, label]) => {
    const cost = parts[part as keyof typeof PARTS]
    return { label, today: cost, after: part === 'results' ? cost - (today - after) : cost }
  })
  const unit = price === undefined ? 'in new tokens of input' : `at ${price} for a million new tokens of input`
  const estimated =
    estimatedRequests === 0
      ? ''
      : ` The logs have no usage for ${estimatedRequests === requests ? 'them' : withCommas(estimatedRequests)}, so their bill is estimated from the text. It lacks any prompt or tool definition that the logs lack, so the true share is lower.`
  return [
    { heading: 'Where the bill goes' },
    { charts: [savingBars('bill', 'The bill today. The coloured part is saved.', rows)] },
    {
      columns: ['part', 'share', 'today', 'after'],
      rows: [...rows, { label: 'all', today, after }].map((row) => [
        row.label,
        percent(row.today / (today || 1)),
        ...[row.today, row.after].map((cost) => amountOf(cost, price)),
      ]),
    },
    {
      text: `The bill of ${plural(requests, 'request')}, ${unit}. A write to the cache costs ${prices.cacheWrite} times that, a read ${prices.cacheRead} and output ${prices.output}.${estimated}`,
      aside: true,
    },
  ]
}

export function budgetSections({ cut, bill }: SurveyedConversations, price: number | undefined): Block[] {
  if (cut === undefined) return []
  const saving = (cost: number): string => shareOfBill(savingOf({ today: bill.today, after: cost }))
  const rows = [{ maxTokens: undefined, bill: bill.after }, ...cut.budgets]
  return [
    {
      text:
        cut.best === null
          ? 'No budget would have paid: none saves more than its extra requests cost.'
          : `A budget of ${withCommas(cut.best)} tokens would have paid best.`,
    },
    {
      columns: ['budget', 'bill', 'saves'],
      rows: rows.map((row) => [
        row.maxTokens ? withCommas(row.maxTokens) : 'none',
        amountOf(row.bill, price),
        saving(row.bill),
      ]),
    },
    {
      text: 'Each cut is charged one more request, which reads the whole context and whose answer fills the budget again.',
      aside: true,
    },
  ]
}
