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
    static int n=CANDIDATES.length;
    static boolean[] x=new boolean[n];
    static int top(int[] b) {
        int i=0;
        while(x[b[i]]) i++;
        return b[i];
    }
    static int[] cnt() {
        int[] v=new int[n];
        for(int[] b:BALLOTS) v[top(b)]++;
      return v;
    }
    static int lo(int[] v) {
        int m=-1;
        for(int i=0;i<n;i++)
            if(!x[i]&&(m==-1||v[i]<v[m])) m=i;
        return m;
    }
    static int hi(int[] v) {
        int m=0;
        for(int i=1;i<n;i++)
            if(v[i]>v[m]) m=i;
        return m;
    }
    public static void main(String[] a) {
        for(;;) {
            int[] v=cnt(); int w=hi(v); int l=lo(v);
            if(2*v[w]>BALLOTS.length) {
                System.out.println(CANDIDATES[w]+" wins"); return;
            }
            x[l]=true; System.out.println(CANDIDATES[l]+" is out");
        }
    }
}
