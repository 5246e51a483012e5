/**
 * Unicode's full case folding and then NFKC, as unicode_fold() does, so that a seed which is typed
 * as a word gives the same tower everywhere. Scripts have no folding, but going through both cases
 * is the same for all letters except the dotless i and Cherokee's.
 * @param {string} word
 * @returns {string}
 */
export function foldWord(word) {
    const letters = [...word].map(letter => {
        const upper = letter.toLowerCase().toUpperCase();
        const folded = /[\u13a0-\u13f5]/.test(upper) ? upper : upper.toLowerCase();
        return letter === "ı" ? letter : folded;
    });
    return letters.join("").normalize("NFKC");
}
