// Apply a frame, which lists changes to the first traces, to one of Streamlit's charts.
// `Plotly` is the copy that Streamlit's own bundle leaves on `window`.
async function drawFrame(chart, frame, redraw) {
  // Streamlit stores the figure on these events. If it has just laid out a new chart, it then
  // swaps the two layouts forever, and the tab hangs. Clicks come by other events.
  chart.removeAllListeners("plotly_redraw");
  chart.removeAllListeners("plotly_animated");
  if (!redraw) {
    const atOnce = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw } };
    return Plotly.animate(chart, { data: frame }, atOnce);
  }
  // Plotly's animation is quicker, but it wipes a heatmap at each frame, which makes that flicker.
  frame.forEach((changes, trace) => Object.assign(chart.data[trace], changes));
  return Plotly.redraw(chart);
}
