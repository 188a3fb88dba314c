import { formatNumber, formatQuantity } from "./units.js";

/**
 * @param {import("headland").RunEvent} event
 * @param {import("./units.js").UnitSystem} units
 */
export const measureOf = ({ event, roll_deg, speed_mps, closing_mps }, units) => {
  if (event === "rollover_risk") return `${formatNumber(Math.abs(roll_deg))}° of roll`;
  const speed = formatQuantity(units, "speed", closing_mps ?? Math.abs(speed_mps));
  return event === "collision" ? `${speed} closing speed` : speed;
};
