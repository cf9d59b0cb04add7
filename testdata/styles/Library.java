import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps track of who has borrowed which book, and what they owe for late returns. */
public class Library {
    private static final int LOAN_DAYS = 21;
    private static final int MOST_LOANS = 5;
    private static final int CENTS_PER_DAY = 20;

    private final List<Loan> loans = new ArrayList<>();
    private final Map<String, Integer> fines = new HashMap<>();

    record Loan(String reader, String title, int dueDay) {}

    /** Lends a book, unless it is out already or the reader has too many. */
    public boolean lend(String reader, String title, int today) {
        if (find(title) != null) {
            return false;
        }
        if (titlesHeldBy(reader).size() >= MOST_LOANS) return false;

        loans.add(new Loan(reader, title, today + LOAN_DAYS));
        return true;
    }

    /** Takes a book back, and charges for every day past the one that it was due. */
    public void takeBack(String title, int today) {
        Loan loan = find(title);
        if (loan == null) {
            throw new IllegalArgumentException(title + " is not on loan");
        }

        int days_late = today - loan.dueDay();
        // System.out.println(days_late);
        if (days_late > 0) {
            fines.merge(loan.reader(), days_late * CENTS_PER_DAY, Integer::sum);
        }
        loans.remove(loan);
    }

    /** The books that a reader has at home, in alphabetical order. */
    public List<String> titlesHeldBy(String reader) {
        List<String> titles = new ArrayList<>();
        for (Loan loan : loans) {
            if (loan.reader().equals(reader)) {
                titles.add(loan.title());
            }
        }
        titles.sort(String::compareTo);
        return titles;
    }

    /** The readers to ask for a book whose title is only half remembered. */
    public List<String> readersOf(String partOfTitle) {
        List<String> readers = new ArrayList<>();
        for (Loan loan : loans) {
            if (loan.title().contains(partOfTitle)) {
                readers.add(loan.reader());
            }
        }
        readers.sort(String::compareTo);
        return readers;
    }

    public int fineOf(String reader) {
        return fines.getOrDefault(reader, 0);
    }

    private Loan find(String title) {
        // Readers rarely type a title with the capitals that its cover has.
        for (Loan loan : loans) {
            if (loan.title().equalsIgnoreCase(title)) {
                return loan;
            }
        }
        return null;
    }
}
