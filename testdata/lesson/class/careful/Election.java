/** Chooses lunch by instant runoff: drop the least popular dish until one has most of the votes. */
public class Election {
    /** Each ballot ranks the four candidates, best first. */
    static final int[][] BALLOTS = {
        {0, 1, 2, 3}, {0, 2, 1, 3}, {0, 1, 3, 2}, {0, 3, 2, 1},
        {1, 2, 0, 3}, {1, 2, 3, 0}, {1, 0, 2, 3},
        {2, 1, 0, 3}, {2, 1, 3, 0},
        {3, 1, 2, 0},
    };

    static final String[] CANDIDATES = {"Pizza", "Curry", "Tacos", "Salad"};

    private final boolean[] eliminated = new boolean[CANDIDATES.length];

    /** Finds the highest choice on a ballot that is still in the running. */
    int firstChoice(int[] ballot) {
        for (int candidate : ballot) {
            if (!eliminated[candidate]) {
                return candidate;
            }
        }
        throw new IllegalStateException("every candidate is out");
    }

    /** Gives each ballot to its first choice, and counts them. */
    int[] countVotes() {
        int[] votes = new int[CANDIDATES.length];
        for (int[] ballot : BALLOTS) {
            votes[firstChoice(ballot)]++;
        }
        return votes;
    }

    /** Finds the candidate to drop. In a tie it is the one who is listed first. */
    int leastPopular(int[] votes) {
        int loser = -1;
        for (int candidate = 0; candidate < votes.length; candidate++) {
            if (eliminated[candidate]) {
                continue;
            }
            if (loser < 0 || votes[candidate] < votes[loser]) {
                loser = candidate;
            }
        }
        return loser;
    }

    /** Holds rounds until someone has more than half of the ballots. */
    String findWinner() {
        while (true) {
            int[] votes = countVotes();
            for (int candidate = 0; candidate < votes.length; candidate++) {
                if (2 * votes[candidate] > BALLOTS.length) {
                    return CANDIDATES[candidate];
                }
            }

            // Nobody has won yet, so the last one's ballots move on to their next choice.
            int loser = leastPopular(votes);
            eliminated[loser] = true;
            System.out.println(CANDIDATES[loser] + " is out");
        }
    }

    public static void main(String[] args) {
        System.out.println(new Election().findWinner() + " wins");
    }
}
