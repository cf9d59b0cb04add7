import java.util.*;
public class Maze {
  static int n,m,sx,sy;
  static int[] dx={1,-1,0,0},dy={0,0,1,-1};
  static char[][] g;
  static int[][] d;
  public static void main(String[] a) {
    Scanner s=new Scanner(System.in);
    int t=s.nextInt();
    while(t-->0) {
      n=s.nextInt(); m=s.nextInt();
      g=new char[n][]; d=new int[n][m];
      for(int i=0;i<n;i++) g[i]=s.next().toCharArray();
      for(int[] r:d) Arrays.fill(r,-1);
      for(int i=0;i<n;i++)
        for(int j=0;j<m;j++)
          if(g[i][j]=='S') { sx=i; sy=j; }
      ArrayDeque<int[]> q=new ArrayDeque<>();
      q.add(new int[]{sx,sy}); d[sx][sy]=0;
      int res=-1;
      while(!q.isEmpty()&&res==-1) {
        int[] c=q.poll();
        //System.out.println(c[0]+" "+c[1]);
        for(int k=0;k<4;k++) {
          int x=c[0]+dx[k],y=c[1]+dy[k];
          if(x<0||y<0||x>=n||y>=m) continue;
          if(g[x][y]=='#'||d[x][y]!=-1) continue;
          d[x][y]=d[c[0]][c[1]]+1;
          if(g[x][y]=='E') res=d[x][y];
          else q.add(new int[]{x,y});
        }
      }
      //for(int[] r:d)
      //  System.out.println(Arrays.toString(r));
      if(res==-1) System.out.println("trapped");
      else System.out.println(res);
      int cnt = 0;
      for(int[] r:d) for(int v:r) if(v>=0) cnt++;
      System.out.println(cnt);
    }
  }
}
