export const whole = (number: number): string => Math.round(number).toLocaleString('en-US')
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`
