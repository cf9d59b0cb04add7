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

    static boolean[] out = new boolean[4];

    // votes for one dish
    static int votesFor(int dish) {
        int total = 0;
        for (int[] ballot : BALLOTS) {
            int rank = 0;
            while (out[ballot[rank]]) {
                rank++;
            }
            if (ballot[rank] == dish)
                total++;
        }
        return total;
    }

    static int best() {
        int found = -1;
        int score = -1;
        for (int i = 0; i < 4; i++) {
            int votes = votesFor(i);
            if (!out[i] && votes > score) {
                found = i;
                score = votes;
            }
        }
        return found;
    }

    static int worst() {
        int found = -1;
        int score = 99;
        for (int i = 0; i < 4; i++) {
            int votes = votesFor(i);
            if (!out[i] && votes < score) {
                found = i;
                score=votes;
            }
        }
        return found;
    }

    static void say(int dish, boolean won) {
        if (won) {
            System.out.println(CANDIDATES[dish] + " wins");
        } else {
            System.out.println(CANDIDATES[dish] + " is out");
        }
    }

    public static void main(String[] args) {
        for (int round = 0; round < 4; round++) {
            // System.out.println("round " + round);
            // System.out.println(votesFor(best()));
            if (2 * votesFor(best()) > BALLOTS.length) {
                break;
            }
            int Loser = worst();
              out[Loser] = true;
            say(Loser, false);
        }
        say(best(), true);
    }
}
