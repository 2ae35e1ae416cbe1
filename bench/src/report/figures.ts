export const whole = (number: number): string => Math.round(number).toLocaleString('en-US')
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 9.95 ? 1 : 0)}×`
