/** Chooses lunch by instant runoff: drop the least popular dish until one has most of the votes. */
public class Election
{
    /** Each ballot ranks the four candidates, best first. */
    static final int[][] BALLOTS = {
        {0, 1, 2, 3}, {0, 2, 1, 3}, {0, 1, 3, 2}, {0, 3, 2, 1},
        {1, 2, 0, 3}, {1, 2, 3, 0}, {1, 0, 2, 3},
        {2, 1, 0, 3}, {2, 1, 3, 0},
        {3, 1, 2, 0},
    };

    static final String[] CANDIDATES = {"Pizza", "Curry", "Tacos", "Salad"};

    static final int NOBODY = -1;

    static boolean[] is_out     = new boolean[CANDIDATES.length];   // who has been dropped
    static int[]     vote_count = new int[CANDIDATES.length];       // this round's votes
    static int       winner     = NOBODY;                           // set in the last round

    static void count_round()
    {
        vote_count = new int[CANDIDATES.length];

        for (int[] ballot : BALLOTS)
        {
            int rank = 0;

            while (is_out[ballot[rank]])
            {
                rank++;
            }

            vote_count[ballot[rank]]++;
        }
    }

    static void judge_round()
    {
        int last_place = NOBODY;
        int fewest     = BALLOTS.length;

        for (int dish = 0; dish < CANDIDATES.length; dish++)
        {
            if (2 * vote_count[dish] > BALLOTS.length)
            {
                winner =dish;
            }

            if (!is_out[dish] && vote_count[dish] < fewest) {
                last_place = dish;
                fewest     = vote_count[dish];
            }
        }

        if (winner == NOBODY)
        {
            is_out[last_place] = true;
            System.out.println(CANDIDATES[last_place] + " is out");
        }
    }

    public static void main(String[] args)
    {
        while (winner == NOBODY)
        {
            count_round();
            judge_round();
        }

        System.out.println(CANDIDATES[winner] + " wins");
    }
}
