import { seededRandom } from '../seeded-random.js'

export const TRACKER_TEMPLATE = '{id} [{state}] {labels[]} — {title} ({age_days}d)'

const WORDS = {
  English: [
    ['Fix', 'Add', 'Investigate', 'Remove', 'Speed up'],
    ['session import', 'login redirect', 'CSV export', 'search ranking', 'webhook retries'],
    ['from NAS backups', 'on mobile', 'after the upgrade', 'for large teams', 'in the admin panel'],
  ],
  Chinese: [
    ['修复', '增加', '排查', '移除', '优化'],
    ['从NAS备份中', '移动端的', '升级之后的', '大型团队的', '管理后台的'],
    ['会话导入', '登录跳转', '表格导出', '搜索排序', '消息重试'],
  ],
}

export type TrackerIssue = { id: string; state: string; labels: string[]; title: string; age_days: number }

/** Synthetic: the tidy list on which savings are usually advertised. Every other title is Chinese. */
export function trackerIssues(count: number): TrackerIssue[] {
  const random = seededRandom(587)
  return Array.from({ length: count }, (_, at) => ({
    id: `PROD-${587 + at}`,
    state: random.pick(['Backlog', 'Todo', 'In Progress', 'In Review', 'Done']),
    labels: [...new Set([0, 1].map(() => random.pick(['backend', 'web', 'bug'])))],
    title: at % 2 ? WORDS.Chinese.map(random.pick).join('') : WORDS.English.map(random.pick).join(' '),
    age_days: 1 + random.below(90),
  }))
}
