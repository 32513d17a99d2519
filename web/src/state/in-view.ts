export const framed = window.parent !== window;

/**
 * Settles once the lab has been on screen. A browser loads a lazy frame thousands of pixels early, and a page
 * with ten labs must not start ten Pythons.
 */
export const seen = new Promise<void>((resolve) => {
  if (!framed) return resolve();
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    resolve();
  });
  observer.observe(document.documentElement);
});
